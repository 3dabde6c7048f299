version: 1
game: hirogen

# Pieces 1 and 2 are a's, 3 and 4 b's, 5 and 6 c's. Quadrant n starts with red-n on G7 and hirogen-n on A7.
new: {players: [a, b, c], rolls: [G7, A7, G7, A7, G7, A7]}

cases:
  - name: Tails misses
    rules: [hirogen.hunter.attack]
    given: {pieces: [{id: 1, at: B7}]}
    when: {player: a, type: pass}
    rolls: [tails]
    events: [{type: attacked, piece: 1, object: hirogen-1, coins: [tails], hit: false}]
    then: {pieces: [{id: 1, at: B7}]}

  - name: A Hirogen does not attack diagonally
    rules: [hirogen.hunter.attack]
    given: {pieces: [{id: 1, at: B6}]}
    when: {player: a, type: pass}
    no_events: [{type: attacked}]

  - name: Passing by within a turn draws no attack
    rules: [hirogen.hunter.attack]
    given: {pieces: [{id: 1, at: A5}]}
    when: [{player: a, type: step, piece: 1, to: A6}, {player: a, type: step, piece: 1, to: B6}]
    no_events: [{type: attacked}]

  - name: On blue one head in three hits, and the block stays
    rules: [hirogen.hunter.blue-penalty]
    given: &on-blue {pieces: [{id: 1, at: A6}], objects: [{id: blue-1, kind: blue, quadrant: 1, at: A6}]}
    when: {player: a, type: pass}
    rolls: [tails, heads, tails]
    then: {pieces: [{id: 1, at: A1}], objects: [{id: blue-1, at: A6}]}

  - name: On blue three tails miss
    rules: [hirogen.hunter.blue-penalty]
    given: *on-blue
    when: {player: a, type: pass}
    rolls: [tails, tails, tails]
    then: {pieces: [{id: 1, at: A6}]}

  - name: Attacks go by piece, then by square, and stop for a piece that is hit
    rules: [hirogen.hunter.each-attacks]
    given:
      pieces: [{id: 1, at: D4}, {id: 2, at: D4}]
      objects:
        - {id: hirogen-1, at: D5}
        - {id: hirogen-4, kind: hirogen, quadrant: 1, at: C4}
        - {id: hirogen-5, kind: hirogen, quadrant: 1, at: D3}
    when: {player: a, type: pass}
    rolls: [tails, heads, tails, tails, tails]
    events:
      - {type: attacked, piece: 1, from: D3}
      - {type: attacked, piece: 1, from: C4, hit: true}
      - {type: attacked, piece: 2, from: D3}
      - {type: attacked, piece: 2, from: C4}
      - {type: attacked, piece: 2, from: D5}
    then: {pieces: [{id: 1, at: A1}, {id: 2, at: D4}]}

  - name: White is safe
    rules: [hirogen.hunter.start-is-safe]
    given: {objects: [{id: hirogen-1, at: A2}]}
    when: {player: a, type: pass}
    events: [{type: sheltered, piece: 1, rule: hirogen.hunter.start-is-safe}]

  - name: Brown is safe
    rules: [hirogen.brown.shelters]
    given: {pieces: [{id: 1, at: A6}], objects: [{id: brown-1, kind: brown, quadrant: 1, at: A6}]}
    when: {player: a, type: pass}
    events: [{type: sheltered, piece: 1, rule: hirogen.brown.shelters}]

  - name: A wall stops an attack
    rules: [hirogen.wall.stops-attacks]
    given: {pieces: [{id: 1, at: A6}, {id: 2, at: B7}], objects: [{id: wall, kind: horizontal-wall, quadrant: 1, at: A7/A6}]}
    when: {player: a, type: pass}
    rolls: [heads]
    events: [{type: sheltered, piece: 1, rule: hirogen.wall.stops-attacks}]
    then: {pieces: [{id: 1, at: A6}, {id: 2, at: A1}]}

  - name: No piece steps onto a Hirogen
    rules: [hirogen.hunter.exclusive]
    given: {pieces: [{id: 1, at: A6}]}
    when: {player: a, type: step, piece: 1, to: A7}
    refused: hirogen.hunter.exclusive

  - name: A Hirogen joins no piece or Hirogen, and no block joins it
    rules: [hirogen.hunter.exclusive, hirogen.hunter.placement]
    given: {pieces: [{id: 3, at: D4}], objects: [{id: red-2, at: A6}]}
    legal: [{player: a, type: place, kind: hirogen, quadrant: 2, where: A6}]
    not_legal:
      - {player: a, type: place, kind: hirogen, quadrant: 2, where: D4}
      - {player: a, type: place, kind: hirogen, quadrant: 2, where: A7}
      - {player: a, type: move, object: hirogen-2, to: D4}
      - {player: a, type: place, kind: yellow, quadrant: 2, where: A7}
      - {player: a, type: move, object: red-2, to: A7}
