version: 1
game: hirogen

# Pieces 1 and 2 are a's, 3 and 4 b's, 5 and 6 c's. Quadrant n starts with red-n on G7 and hirogen-n on A7.
new: {players: [a, b, c], rolls: [G7, A7, G7, A7, G7, A7]}

cases:
  - name: Stepping onto yellow stuns for the rest of the turn
    rules: [hirogen.yellow.stuns]
    given: &yellow {round: 3, objects: [{id: yellow-1, kind: yellow, quadrant: 1, at: A2}]}
    when: [{player: a, type: step, piece: 1, to: A2}, {player: a, type: step, piece: 1, to: A3}]
    refused: hirogen.yellow.stuns

  - name: Stun clock, the next turn is lost too
    rules: [hirogen.yellow.stun-timing]
    given: *yellow
    when:
      - {player: a, type: step, piece: 1, to: A2}
      - {player: a, type: pass}
      - {player: b, type: pass}
      - {player: c, type: pass}
    then: {round: 4, turn: a, pieces: [{id: 1, stun: 1}]}
    not_legal: [{player: a, type: step, piece: 1, to: A3}]

  - name: Stun clock, the turn after is free
    rules: [hirogen.yellow.stun-timing]
    given: *yellow
    when:
      - {player: a, type: step, piece: 1, to: A2}
      - {player: a, type: pass}
      - {player: b, type: pass}
      - {player: c, type: pass}
      - {player: a, type: pass}
      - {player: b, type: pass}
      - {player: c, type: pass}
    then: {round: 5, turn: a, pieces: [{id: 1, stun: null}]}
    legal: [{player: a, type: step, piece: 1, to: A3}]

  - name: Yellow placed by an opponent costs exactly the next turn
    rules: [hirogen.yellow.placement, hirogen.yellow.stun-timing]
    given: {moves_left: 1, pieces: [{id: 3, at: D4}]}
    when: [{player: a, type: place, kind: yellow, quadrant: 2, where: D4}, {player: b, type: pass}]
    events: [{type: stunned, piece: 3}, {type: passed, player: b}, {type: freed, piece: 3}]
    then: {pieces: [{id: 3, stun: null}]}

  - name: Removing yellow ends the stun at once
    rules: [hirogen.yellow.stun-ends, hirogen.yellow.placement]
    given: {pieces: [{id: 1, at: A2, stun: 1}], objects: [{id: yellow-1, kind: yellow, quadrant: 1, at: A2}]}
    when: [{player: a, type: remove, object: yellow-1}, {player: a, type: step, piece: 1, to: A3}]
    then: {pieces: [{id: 1, at: A3, stun: null}]}

  - name: Yellow moved from one piece to another frees the first and stuns the second
    rules: [hirogen.yellow.stun-ends, hirogen.yellow.stun-timing, hirogen.yellow.placement]
    given:
      pieces: [{id: 3, at: A2, stun: 1}, {id: 4, at: E6}]
      objects: [{id: yellow-1, kind: yellow, quadrant: 2, at: A2}]
    when: {player: a, type: move, object: yellow-1, to: E6}
    then: {pieces: [{id: 3, at: A2, stun: null}, {id: 4, stun: 1}]}

  - name: A teleport does not lift a stun
    rules: [hirogen.yellow.stun-ends]
    given:
      moves_left: 1
      pieces: [{id: 1, at: D4}]
      objects: &pair
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D5}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: D2}
    when: {player: a, type: step, piece: 1, to: D5}
    rolls: [tails]
    then: {pieces: [{id: 1, at: D2, stun: 1}]}

  - name: A teleport does not renew a stun
    rules: [hirogen.yellow.stun-ends]
    given: {pieces: [{id: 1, at: D5, stun: 1}], objects: *pair}
    when: {player: a, type: pass}
    rolls: [tails]
    then: {pieces: [{id: 1, at: D2, stun: null}]}

  - name: A piece that is sent back loses its stun
    rules: [hirogen.piece.sent-to-start]
    given: {moves_left: 1, pieces: [{id: 1, at: A5}], objects: [{id: yellow-1, kind: yellow, quadrant: 1, at: A6}]}
    when: {player: a, type: step, piece: 1, to: A6}
    rolls: [heads]
    then: {pieces: [{id: 1, at: A1, stun: null}]}
