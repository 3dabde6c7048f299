version: 1
game: hirogen

# Pieces 1 and 2 are a's, 3 and 4 b's, 5 and 6 c's. Quadrant n starts with red-n on G7 and hirogen-n on A7.
new: {players: [a, b, c], rolls: [G7, A7, G7, A7, G7, A7]}

cases:
  - name: Walls may border white and green, and are named either way round
    rules: [hirogen.wall.on-edges]
    when:
      - {player: a, type: place, kind: vertical-wall, quadrant: 2, where: b1/a1}
      - {player: a, type: place, kind: horizontal-wall, quadrant: 2, where: D6/D7}
    then: {objects: [{id: vertical-wall-1, at: A1/B1}, {id: horizontal-wall-1, at: D6/D7}]}

  - name: A wall runs its own way
    rules: [hirogen.wall.on-edges]
    when: {player: a, type: place, kind: vertical-wall, quadrant: 2, where: C3/C4}
    refused: hirogen.wall.on-edges

  - name: A wall needs an edge within the quadrant, and a block a square
    rules: [hirogen.wall.on-edges]
    not_legal:
      - {player: a, type: place, kind: vertical-wall, quadrant: 2, where: C3}
      - {player: a, type: place, kind: vertical-wall, quadrant: 2, where: C3/D4}
      - {player: a, type: place, kind: vertical-wall, quadrant: 2, where: G3/H3}
      - {player: a, type: place, kind: black, quadrant: 2, where: C3/D3}

  - name: An edge takes one wall
    rules: [hirogen.wall.on-edges]
    when:
      - {player: a, type: place, kind: vertical-wall, quadrant: 2, where: C3/D3}
      - {player: a, type: place, kind: vertical-wall, quadrant: 2, where: D3/C3}
    refused: hirogen.wall.on-edges

  - name: A wall is never moved
    rules: [hirogen.wall.fixed]
    given: &one-wall
      pieces: [{id: 1, at: C3}]
      objects: [{id: wall, kind: horizontal-wall, quadrant: 1, at: C3/C4}]
    when: {player: a, type: move, object: wall, to: C5}
    refused: hirogen.wall.fixed

  - name: A wall stops a step
    rules: [hirogen.wall.stops-movement]
    given: *one-wall
    when: {player: a, type: step, piece: 1, to: C4}
    refused: hirogen.wall.stops-movement

  - name: Removing the wall opens the way
    rules: [hirogen.wall.fixed]
    given: *one-wall
    when: [{player: a, type: remove, object: wall}, {player: a, type: step, piece: 1, to: C4}]
    then: {pieces: [{id: 1, at: C4}]}

  - name: A wall stops red
    rules: [hirogen.wall.stops-movement]
    given: {objects: [{id: wall, kind: horizontal-wall, quadrant: 2, at: G6/G7}]}
    when: {player: a, type: move, object: red-2, to: G6}
    refused: hirogen.wall.stops-movement

  - name: One wall leaves a diagonal open, even past a black block
    rules: [hirogen.wall.diagonals]
    given:
      pieces: [{id: 1, at: C3}]
      objects: [{id: wall, kind: horizontal-wall, quadrant: 1, at: C3/C4}, {id: side, kind: black, quadrant: 1, at: D3}]
    when: {player: a, type: step, piece: 1, to: D4}
    then: {pieces: [{id: 1, at: D4}]}

  - name: A wall on each route closes a diagonal
    rules: [hirogen.wall.diagonals]
    given:
      pieces: [{id: 1, at: C3}]
      objects:
        - {id: left, kind: horizontal-wall, quadrant: 1, at: C3/C4}
        - {id: right, kind: horizontal-wall, quadrant: 1, at: D3/D4}
    when: {player: a, type: step, piece: 1, to: D4}
    refused: hirogen.wall.diagonals

  - name: Two walls on one route leave the other open
    rules: [hirogen.wall.diagonals]
    given:
      pieces: [{id: 1, at: C3}]
      objects:
        - {id: top, kind: horizontal-wall, quadrant: 1, at: C3/C4}
        - {id: side, kind: vertical-wall, quadrant: 1, at: C4/D4}
    legal: [{player: a, type: step, piece: 1, to: D4}]

  - name: With either-route one wall closes a diagonal
    rules: [hirogen.wall.diagonals]
    new: {options: {wall_corners: either-route}}
    given: *one-wall
    when: {player: a, type: step, piece: 1, to: D4}
    refused: hirogen.wall.diagonals
