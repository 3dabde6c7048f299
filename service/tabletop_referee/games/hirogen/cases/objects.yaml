version: 1
game: hirogen

# Pieces 1 and 2 are a's, 3 and 4 b's, 5 and 6 c's. Quadrant n starts with red-n on G7 and hirogen-n on A7.
new: {players: [a, b, c], rolls: [G7, A7, G7, A7, G7, A7]}

cases:
  - name: At home an object can be moved and removed
    rules: [hirogen.object.own-quadrant, hirogen.object.limited-supply, hirogen.hunter.placement]
    when: [{player: a, type: move, object: red-1, to: G6}, {player: a, type: remove, object: hirogen-1}]
    events: [{type: moved, object: red-1, from: G7, to: G6, path: [G6]}, {type: removed, supply: 4}]
    then: {turn: b}

  - name: Nothing is placed at home
    rules: [hirogen.object.own-quadrant]
    when: {player: a, type: place, kind: blue, quadrant: 1, where: D4}
    refused: hirogen.object.own-quadrant

  - name: In an opponent's quadrant an object can be placed and moved
    rules: [hirogen.object.other-quadrant]
    when:
      - {player: a, type: place, kind: brown, quadrant: 2, where: D4}
      - {player: a, type: move, object: hirogen-3, to: D6}
    then: {objects: [{id: brown-1, kind: brown, quadrant: 2, at: D4}, {id: hirogen-3, quadrant: 3, at: D6}]}

  - name: Nothing is removed from an opponent's quadrant
    rules: [hirogen.object.other-quadrant]
    when: {player: a, type: remove, object: hirogen-2}
    refused: hirogen.object.other-quadrant

  - name: Sending an object to another quadrant takes the whole turn
    rules: [hirogen.object.transfer]
    when:
      - {player: a, type: remove, object: hirogen-1}
      - {player: a, type: place, kind: hirogen, quadrant: 2, where: D6}
    then: {turn: b, objects: [{id: hirogen-1, quadrant: 2, at: D6}]}

  - name: Out of black, none can be placed
    rules: [hirogen.object.limited-supply]
    given: &out-of-black
      objects:
        - {id: black-1, kind: black, quadrant: 2, at: A4}
        - {id: black-2, kind: black, quadrant: 2, at: B4}
        - {id: black-3, kind: black, quadrant: 2, at: C4}
        - {id: black-4, kind: black, quadrant: 2, at: D4}
        - {id: black-5, kind: black, quadrant: 2, at: E4}
        - {id: black-6, kind: black, quadrant: 2, at: F4}
    when: {player: a, type: place, kind: black, quadrant: 3, where: D6}
    refused: hirogen.object.limited-supply

  - name: Out of black, none can be taken from an opponent
    rules: [hirogen.object.empty-supply]
    given: *out-of-black
    when: {player: a, type: remove, object: black-1}
    refused: hirogen.object.empty-supply

  - name: With any-quadrant it can, and then only the placement is open
    rules: [hirogen.object.empty-supply, hirogen.object.transfer]
    new: {options: {empty_supply_removal: any-quadrant}}
    given: *out-of-black
    when: {player: a, type: remove, object: black-1}
    then: {moves_left: 1, transfer: {kind: black, quadrant: 2}}
    legal: [{player: a, type: place, kind: black, quadrant: 3, where: D6}]
    not_legal:
      - {player: a, type: place, kind: black, quadrant: 2, where: D6}
      - {player: a, type: place, kind: black, quadrant: 1, where: D6}
      - {player: a, type: place, kind: blue, quadrant: 3, where: D6}
      - {player: a, type: step, piece: 1, to: A2}
      - {player: a, type: hop, piece: 1, to: B1}
      - {player: a, type: pass}

  - name: The placement completes the transfer
    rules: [hirogen.object.transfer]
    new: {options: {empty_supply_removal: any-quadrant}}
    given: *out-of-black
    when: [{player: a, type: remove, object: black-1}, {player: a, type: place, kind: black, quadrant: 3, where: D6}]
    then: {turn: b, transfer: null, objects: [{id: black-1, quadrant: 3, at: D6}]}

  - name: A transfer cannot start with the second move
    rules: [hirogen.object.transfer]
    new: {options: {empty_supply_removal: any-quadrant}}
    given: *out-of-black
    when: [{player: a, type: step, piece: 1, to: A2}, {player: a, type: remove, object: black-1}]
    refused: hirogen.object.transfer

  - name: A transfer cannot start if it has nowhere to end
    rules: [hirogen.object.transfer]
    new:
      options: {empty_supply_removal: any-quadrant}
      rolls: [A2, B2, A2, B2, A2, B2]
      components:
        rows: [WW, .., G-]
        supply:
          - {id: red, count: 4, extra: 1}
          - {id: hirogen, count: 4, extra: 1}
          - {id: black, count: 0, extra: 0}
          - {id: blue, count: 1, extra: 0}
          - {id: yellow, count: 0, extra: 0}
          - {id: brown, count: 0, extra: 0}
          - {id: vertical-wall, count: 0, extra: 0}
          - {id: horizontal-wall, count: 0, extra: 0}
    given: {objects: [{id: blue-1, kind: blue, quadrant: 2, at: B2}]}
    when: {player: a, type: remove, object: blue-1}
    refused: hirogen.object.transfer
    says: [room]

  - name: With any-quadrant a kind that is in supply still stays put
    rules: [hirogen.object.empty-supply]
    new: {options: {empty_supply_removal: any-quadrant}}
    when: {player: a, type: remove, object: hirogen-2}
    refused: hirogen.object.other-quadrant

  - name: A block is not placed on a block
    rules: [hirogen.object.no-stacking]
    when: {player: a, type: place, kind: blue, quadrant: 2, where: G7}
    refused: hirogen.object.no-stacking

  - name: Pieces and Hirogen stand on any block but black
    rules: [hirogen.object.stand-on-blocks]
    given:
      pieces: [{id: 1, at: D3}]
      objects:
        - {id: red-1, at: B4}
        - {id: blue-1, kind: blue, quadrant: 1, at: C4}
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D4}
        - {id: brown-1, kind: brown, quadrant: 1, at: E4}
        - {id: black-1, kind: black, quadrant: 1, at: E3}
    legal:
      - {player: a, type: step, piece: 1, to: C4}
      - {player: a, type: step, piece: 1, to: D4}
      - {player: a, type: step, piece: 1, to: E4}
      - {player: a, type: move, object: hirogen-1, to: B4}
      - {player: a, type: move, object: hirogen-1, to: C4}
      - {player: a, type: move, object: hirogen-1, to: D4}
      - {player: a, type: move, object: hirogen-1, to: E4}
    not_legal: [{player: a, type: step, piece: 1, to: E3}, {player: a, type: move, object: hirogen-1, to: E3}]

  - name: No block is placed on white
    rules: [hirogen.object.plain-only]
    when: {player: a, type: place, kind: black, quadrant: 2, where: D1}
    refused: hirogen.object.plain-only

  - name: No block is placed on green
    rules: [hirogen.object.plain-only]
    when: {player: a, type: place, kind: yellow, quadrant: 2, where: D7}
    refused: hirogen.object.plain-only

  - name: No Hirogen is placed on green
    rules: [hirogen.object.plain-only-moves]
    when: {player: a, type: place, kind: hirogen, quadrant: 2, where: D7}
    refused: hirogen.object.plain-only-moves

  - name: A block does not cross green
    rules: [hirogen.object.plain-only-moves]
    given: {objects: [{id: blue-1, kind: blue, quadrant: 2, at: C7}]}
    when: {player: a, type: move, object: blue-1, path: [D7, E7]}
    refused: hirogen.object.plain-only-moves

  - name: A Hirogen is lifted over a row of blocks
    rules: [hirogen.object.free-move]
    given: *out-of-black
    when: [{player: a, type: place, kind: blue, quadrant: 2, where: G4}, {player: a, type: move, object: hirogen-2, to: G2}]
    then: {objects: [{id: hirogen-2, at: G2}]}

  - name: A Hirogen goes round a wall
    rules: [hirogen.object.free-move]
    given: {objects: [{id: wall, kind: vertical-wall, quadrant: 2, at: A7/B7}]}
    when: {player: a, type: move, object: hirogen-2, to: B7}
    events: [{type: moved, path: [A6, B7]}]

  - name: A Hirogen that is walled in stays in
    rules: [hirogen.object.free-move, hirogen.wall.stops-movement]
    given:
      objects:
        - {id: east, kind: vertical-wall, quadrant: 2, at: A7/B7}
        - {id: north, kind: horizontal-wall, quadrant: 2, at: A6/A7}
    when: {player: a, type: move, object: hirogen-2, to: D4}
    refused: hirogen.wall.stops-movement

  - name: With one-step a Hirogen and a yellow block move as red does
    rules: [hirogen.object.free-move]
    new: {options: {free_move_range: one-step}}
    given: {objects: [{id: yellow-1, kind: yellow, quadrant: 2, at: D4}]}
    legal: [{player: a, type: move, object: hirogen-2, to: B6}, {player: a, type: move, object: yellow-1, to: E5}]
    not_legal: [{player: a, type: move, object: hirogen-2, to: A5}, {player: a, type: move, object: yellow-1, to: D6}]

  - name: A block leaves from under a Hirogen, which stays
    rules: [hirogen.object.under-occupant]
    given: {objects: [{id: blue-1, kind: blue, quadrant: 2, at: A7}]}
    when: {player: a, type: move, object: blue-1, to: A5}
    then: {objects: [{id: blue-1, at: A5}, {id: hirogen-2, at: A7}]}
