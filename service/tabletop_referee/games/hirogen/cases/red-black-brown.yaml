version: 1
game: hirogen

# Pieces 1 and 2 are a's, 3 and 4 b's, 5 and 6 c's. Quadrant n starts with red-n on G7 and hirogen-n on A7.
new: {players: [a, b, c], rolls: [G7, A7, G7, A7, G7, A7]}

cases:
  - name: Red is never removed
    rules: [hirogen.red.permanent]
    when: {player: a, type: remove, object: red-1}
    refused: hirogen.red.permanent

  - name: The spare red block stays out of play
    rules: [hirogen.red.never-placed]
    when: {player: a, type: place, kind: red, quadrant: 2, where: D4}
    refused: hirogen.red.never-placed

  - name: Red moves one square only
    rules: [hirogen.red.one-step]
    when: {player: a, type: move, object: red-2, to: G5}
    refused: hirogen.red.one-step
    says: [1 square, not 2]

  - name: Red moves diagonally onto a piece and sends it back
    rules: [hirogen.red.one-step, hirogen.red.sends-to-start, hirogen.piece.sent-to-start]
    given: {pieces: [{id: 3, at: F6}, {id: 5, at: F6}]}
    when: {player: a, type: move, object: red-2, to: F6}
    then: {pieces: [{id: 3, at: A1}, {id: 5, at: F6}], objects: [{id: red-2, at: F6}]}

  - name: Red against brown cover
    rules: [hirogen.object.no-stacking]
    given: {pieces: [{id: 3, at: F6}], objects: [{id: cover, kind: brown, quadrant: 2, at: F6}]}
    when: {player: a, type: move, object: red-2, to: F6}
    refused: hirogen.object.no-stacking

  - name: Red against blue cover
    rules: [hirogen.object.no-stacking]
    given: {pieces: [{id: 3, at: F6}], objects: [{id: cover, kind: blue, quadrant: 2, at: F6}]}
    when: {player: a, type: move, object: red-2, to: F6}
    refused: hirogen.object.no-stacking

  - name: Red against yellow cover
    rules: [hirogen.object.no-stacking]
    given: {pieces: [{id: 3, at: F6}], objects: [{id: cover, kind: yellow, quadrant: 2, at: F6}]}
    when: {player: a, type: move, object: red-2, to: F6}
    refused: hirogen.object.no-stacking

  - name: Standing on red is safe
    rules: [hirogen.red.safe-to-enter]
    given: {pieces: [{id: 1, at: F6}, {id: 2, at: G6}]}
    when: [{player: a, type: step, piece: 1, to: G7}, {player: a, type: step, piece: 2, to: G7}]
    then: {pieces: [{id: 1, at: G7}, {id: 2, at: G7}]}

  - name: Red moved off and back sends both pieces to the start
    rules: [hirogen.object.under-occupant, hirogen.red.sends-to-start]
    given: {turn: b, pieces: [{id: 1, at: G7}, {id: 2, at: G7}]}
    when: [{player: b, type: move, object: red-1, to: G6}, {player: b, type: move, object: red-1, to: G7}]
    events: [{type: moved, to: G6}, {type: moved, to: G7}, {type: sent-back, piece: 1}, {type: sent-back, piece: 2}]
    then: {pieces: [{id: 1, at: A1}, {id: 2, at: A1}]}

  - name: Black is placed and removed
    rules: [hirogen.black.fixed]
    given: {moves_left: 1}
    when: [{player: a, type: place, kind: black, quadrant: 2, where: D4}, {player: b, type: remove, object: black-1}]
    events: [{type: placed, supply: 5}, {type: removed, supply: 6}]

  - name: Black is never moved
    rules: [hirogen.black.fixed]
    given: {objects: [{id: black-1, kind: black, quadrant: 1, at: D4}]}
    when: {player: a, type: move, object: black-1, to: D5}
    refused: hirogen.black.fixed

  - name: Black is not placed on a piece
    rules: [hirogen.black.empty-square]
    given: {pieces: [{id: 3, at: D4}]}
    when: {player: a, type: place, kind: black, quadrant: 2, where: D4}
    refused: hirogen.black.empty-square

  - name: Black is not placed on a Hirogen
    rules: [hirogen.black.empty-square]
    when: {player: a, type: place, kind: black, quadrant: 2, where: A7}
    refused: hirogen.black.empty-square

  - name: No piece enters black
    rules: [hirogen.black.impassable]
    given: {objects: [{id: black-1, kind: black, quadrant: 1, at: A2}]}
    when: {player: a, type: step, piece: 1, to: A2}
    refused: hirogen.black.impassable

  - name: Brown is never moved
    rules: [hirogen.brown.fixed]
    given: {objects: [{id: brown-1, kind: brown, quadrant: 1, at: D4}]}
    when: {player: a, type: move, object: brown-1, to: D5}
    refused: hirogen.brown.fixed

  - name: Brown is not placed on a piece
    rules: [hirogen.brown.not-on-piece]
    given: {pieces: [{id: 3, at: D4}]}
    when: {player: a, type: place, kind: brown, quadrant: 2, where: D4}
    refused: hirogen.brown.not-on-piece

  - name: Brown too late, going on
    rules: [hirogen.brown.whole-turn]
    given: {moves_left: 1, objects: [{id: brown-1, kind: brown, quadrant: 1, at: A2}]}
    when: {player: a, type: step, piece: 1, to: A2}
    refused: hirogen.brown.whole-turn

  - name: Brown too late, going off
    rules: [hirogen.brown.whole-turn]
    given: {moves_left: 1, pieces: [{id: 1, at: A2}], objects: [{id: brown-1, kind: brown, quadrant: 1, at: A2}]}
    when: {player: a, type: step, piece: 1, to: A3}
    refused: hirogen.brown.whole-turn

  - name: A hop may come before the step onto brown, which ends the turn
    rules: [hirogen.brown.whole-turn, hirogen.brown.single-charge]
    given: {objects: [{id: brown-1, kind: brown, quadrant: 1, at: D2}]}
    when: [{player: a, type: hop, piece: 1, to: D1}, {player: a, type: step, piece: 1, to: D2}]
    events: [{type: stepped, cost: 2}]
    then: {turn: b, pieces: [{id: 1, at: D2}]}

  - name: Brown to brown takes one turn
    rules: [hirogen.brown.single-charge]
    given:
      pieces: [{id: 1, at: D2}]
      objects: [{id: brown-1, kind: brown, quadrant: 1, at: D2}, {id: brown-2, kind: brown, quadrant: 1, at: D3}]
    when: {player: a, type: step, piece: 1, to: D3}
    then: {turn: b, moves_left: 2, pieces: [{id: 1, at: D3}]}

  - name: Digging out
    rules: [hirogen.object.under-occupant, hirogen.brown.fixed]
    given: {pieces: [{id: 1, at: D2}], objects: [{id: brown-1, kind: brown, quadrant: 1, at: D2}]}
    when: [{player: a, type: remove, object: brown-1}, {player: a, type: step, piece: 1, to: D3}]
    events: [{type: removed}, {type: stepped, cost: 1}]
    then: {turn: b, pieces: [{id: 1, at: D3}]}
