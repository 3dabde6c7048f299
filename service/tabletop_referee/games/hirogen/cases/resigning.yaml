version: 1
game: hirogen
new: {players: [a, b, c], options: {pieces_per_player: 2}}
cases:
  - name: The quadrant of one who resigns is cleared and closed
    rules: [hirogen.win.resign]
    given:
      objects:
        exactly: [{id: black-1, kind: black, quadrant: 2, at: D2}, {id: black-2, kind: black, quadrant: 3, at: D2}]
    when: [{player: b, type: resign}, {player: a, type: place, kind: black, quadrant: 2, where: D6}]
    refused: hirogen.win.resign
    then:
      objects: {exactly: [{id: black-2, kind: black, quadrant: 3, at: D2}]}
      pieces:
        exactly:
          - {id: 1, player: a, at: A1}
          - {id: 2, player: a, at: A1}
          - {id: 5, player: c, at: A1}
          - {id: 6, player: c, at: A1}

  - name: The turn passes, and rounds are still counted without the first seat
    rules: [hirogen.win.resign]
    given: {objects: {exactly: []}}
    when: [{player: a, type: resign}, {player: b, type: pass}, {player: c, type: pass}]
    then: {turn: b, round: 2, moves_left: 2}

  - name: A teleport that waited for them is dropped
    rules: [hirogen.win.resign]
    given:
      pieces: [{id: 1, at: D2}]
      objects:
        exactly: [{id: yellow-1, kind: yellow, quadrant: 1, at: D2}, {id: yellow-2, kind: yellow, quadrant: 1, at: C5}]
    when: [{player: a, type: pass}, {player: a, type: resign}]
    rolls: [heads]
    events: [{type: must-decide, player: a}, {type: resigned}, {type: turn-began, player: b}]
    then: {turn: b, pending: null}

  - name: A transfer lapses when no quadrant is left to take it
    rules: [hirogen.win.resign]
    new: {options: {empty_supply_removal: any-quadrant}}
    given: {objects: {exactly: []}, moves_left: 1, transfer: {kind: black, quadrant: 2}}
    when: {player: c, type: resign}
    then: {turn: a, moves_left: 1, transfer: null}

  - name: The last player left wins
    rules: [hirogen.win.resign]
    when: [{player: a, type: resign}, {player: c, type: resign}]
    events: [{type: won, player: b, rule: hirogen.win.resign}]
    result: {finished: true, winners: [b]}

  - name: One of the last two cannot both trap a piece and slide it back
    rules: [hirogen.turn.two-left]
    given: &b-leads {objects: {exactly: []}, pieces: [{id: 3, at: D5}]}
    when: &trap-and-slide
      - {player: c, type: resign}
      - {player: a, type: place, kind: blue, quadrant: 2, where: D5}
      - {player: a, type: move, object: blue-1, to: D2}
    refused: hirogen.turn.two-left
    then: {pieces: [{id: 3, at: D5}]}
    legal: [{player: a, type: step, piece: 1, to: A2}]
    not_legal: [{player: a, type: place, kind: black, quadrant: 2, where: D6}]

  - name: "Version 1: either may"
    rules: [hirogen.win.resign]
    rules_version: 1
    given: *b-leads
    when: *trap-and-slide
    then: {turn: b, pieces: [{id: 3, at: D2}]}

  - name: Both moves may still be spent on objects at home
    rules: [hirogen.turn.two-left]
    given: {objects: {exactly: [{id: blue-1, kind: blue, quadrant: 1, at: D2}]}}
    when:
      - {player: c, type: resign}
      - {player: a, type: move, object: blue-1, to: D3}
      - {player: a, type: move, object: blue-1, to: D4}
    then: {turn: b, objects: [{id: blue-1, at: D4}]}
