version: 1
game: hirogen

# Pieces 1 and 2 are a's, 3 and 4 b's, 5 and 6 c's. Quadrant n starts with red-n on G7 and hirogen-n on A7.
new: {players: [a, b, c], rolls: [G7, A7, G7, A7, G7, A7]}

cases:
  - name: Blue placed on a piece traps it
    rules: [hirogen.blue.placement, hirogen.blue.traps]
    given: {moves_left: 1, pieces: [{id: 3, at: D3}]}
    when: [{player: a, type: place, kind: blue, quadrant: 2, where: D3}, {player: b, type: step, piece: 3, to: D4}]
    refused: hirogen.blue.traps

  - name: A piece that steps onto blue is trapped too
    rules: [hirogen.blue.traps]
    given: {objects: [{id: blue-1, kind: blue, quadrant: 1, at: A2}]}
    when: {player: a, type: step, piece: 1, to: A2}
    events: [{type: trapped, piece: 1}]
    not_legal: [{player: a, type: step, piece: 1, to: A3}]

  - name: Riding blue
    rules: [hirogen.blue.carries-pieces, hirogen.blue.traps, hirogen.blue.slide]
    given: &riding {pieces: [{id: 1, at: D3}], objects: [{id: blue-1, kind: blue, quadrant: 1, at: D3}]}
    when: {player: a, type: move, object: blue-1, path: [D4, D5, D6]}
    then: {moves_left: 1, pieces: [{id: 1, at: D6}], objects: [{id: blue-1, at: D6}]}
    not_legal: [{player: a, type: step, piece: 1, to: D7}]

  - name: Blue cannot be ridden out of the holodeck
    rules: [hirogen.object.plain-only-moves]
    given: *riding
    when: [{player: a, type: move, object: blue-1, to: D6}, {player: a, type: move, object: blue-1, path: [D7]}]
    refused: hirogen.object.plain-only-moves

  - name: Removing blue frees its rider
    rules: [hirogen.blue.traps, hirogen.blue.placement]
    given: *riding
    when: {player: a, type: remove, object: blue-1}
    events: [{type: freed, piece: 1}]
    legal: [{player: a, type: step, piece: 1, to: D4}]

  - name: An opponent's slide carries every piece on the block
    rules: [hirogen.blue.carries-pieces]
    given: {pieces: [{id: 3, at: D5}, {id: 4, at: D5}], objects: [{id: blue-1, kind: blue, quadrant: 2, at: D5}]}
    when: {player: a, type: move, object: blue-1, to: D2}
    events: [{type: moved, path: [D4, D3, D2]}]
    then: {pieces: [{id: 3, at: D2}, {id: 4, at: D2}]}

  - name: A slide is at most three squares
    rules: [hirogen.blue.slide]
    given: *riding
    when: {player: a, type: move, object: blue-1, to: F5}
    refused: hirogen.blue.slide
    says: [not 4]

  - name: A slide is never diagonal
    rules: [hirogen.blue.slide]
    given: *riding
    when: {player: a, type: move, object: blue-1, path: [E4]}
    refused: hirogen.blue.slide
    says: [diagonally]

  - name: A path has no gaps
    rules: [hirogen.blue.slide]
    given: *riding
    when: {player: a, type: move, object: blue-1, path: [D5]}
    refused: hirogen.blue.slide

  - name: A path ends where the move says it does
    rules: [hirogen.blue.slide]
    given: *riding
    when: {player: a, type: move, object: blue-1, path: [D4], to: D5}
    refused: hirogen.blue.slide

  - name: A slide does not pass through a block
    rules: [hirogen.blue.slide]
    given: {objects: [{id: blue-1, kind: blue, quadrant: 1, at: D3}, {id: red-1, at: D4}]}
    when: {player: a, type: move, object: blue-1, to: D5}
    refused: hirogen.blue.slide
    says: [red block on D4]

  - name: A slide does not pass through a Hirogen
    rules: [hirogen.hunter.exclusive]
    given: {objects: [{id: blue-1, kind: blue, quadrant: 1, at: D3}, {id: hirogen-1, at: D4}]}
    when: {player: a, type: move, object: blue-1, path: [D4, D5]}
    refused: hirogen.hunter.exclusive

  - name: A slide turns, passes under one piece and catches another
    rules: [hirogen.blue.path]
    given: {pieces: [{id: 3, at: D4}, {id: 4, at: E5}], objects: [{id: blue-1, kind: blue, quadrant: 2, at: D3}]}
    when: {player: a, type: move, object: blue-1, path: [D4, E4, E5]}
    then: {pieces: [{id: 3, at: D4}, {id: 4, at: E5}]}
    events: [{type: trapped, piece: 4}]
    no_events: [{type: carried}, {type: trapped, piece: 3}]

  - name: A slide does not double back
    rules: [hirogen.blue.path]
    given: *riding
    when: {player: a, type: move, object: blue-1, path: [D4, D5, D4]}
    refused: hirogen.blue.path

  - name: The referee finds a slide round a wall
    rules: [hirogen.blue.path, hirogen.wall.stops-movement]
    given:
      objects: [{id: blue-1, kind: blue, quadrant: 1, at: A3}, {id: wall, kind: horizontal-wall, quadrant: 1, at: A3/A4}]
    when: {player: a, type: move, object: blue-1, to: A4}
    events: [{type: moved, path: [B3, B4, A4]}]
