version: 1
game: hirogen

# Pieces 1 and 2 are a's, 3 and 4 b's, 5 and 6 c's. Quadrant n starts with red-n on G7 and hirogen-n on A7.
new: {players: [a, b, c], rolls: [G7, A7, G7, A7, G7, A7]}

# The steps to green are 5 from row 2, 4 from row 3, 3 from row 4, 2 from B5 to F5, and 1 from C6 to E6.
cases:
  - name: One yellow block flips no coin
    rules: [hirogen.yellow.coin]
    given: {pieces: [{id: 1, at: D4}], objects: [{id: yellow-1, kind: yellow, quadrant: 1, at: D4}]}
    when: {player: a, type: pass}
    then: {turn: b, pieces: [{id: 1, at: D4}]}

  - name: With no piece on yellow no coin is flipped
    rules: [hirogen.yellow.no-idle-flip]
    given:
      objects:
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D2}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: D5}
    when: {player: a, type: pass}
    then: {turn: b}

  - name: Teleport into danger
    rules: [hirogen.yellow.lone-tails, hirogen.turn.effects-order, hirogen.hunter.attack]
    given:
      pieces: [{id: 1, at: D5}]
      objects:
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D5}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: D2}
        - {id: hirogen-1, at: E2}
    when: {player: a, type: pass}
    rolls: [tails, heads]
    events: [{type: teleported, from: D5, to: D2}, {type: attacked, hit: true}, {type: sent-back, from: D2, to: A1}]

  - name: Optional jump, asked
    rules: [hirogen.yellow.lone-heads, hirogen.yellow.coin, hirogen.turn.pending]
    given: &jump
      pieces: [{id: 1, at: D2}]
      objects:
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D2}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: D6}
        - {id: yellow-3, kind: yellow, quadrant: 1, at: C5}
        - {id: yellow-4, kind: yellow, quadrant: 1, at: A2}
    when: {player: a, type: pass}
    rolls: [heads]
    events: [{type: must-decide, pieces: [1], answers: [C5, D6, stay]}]
    result: {to_act: [a]}
    not_legal: [{player: a, type: decide, answer: A2}, {player: a, type: hop, piece: 2, to: B1}]

  - name: Optional jump, nobody plays meanwhile
    rules: [hirogen.turn.pending]
    given: *jump
    when: [{player: a, type: pass}, {player: b, type: step, piece: 3, to: A2}]
    rolls: [heads]
    refused: hirogen.turn.pending

  - name: Optional jump, taken to a block that is not the nearest
    rules: [hirogen.yellow.lone-heads]
    given: *jump
    when: [{player: a, type: pass}, {player: a, type: decide, answer: c5}]
    rolls: [heads]
    then: {turn: b, pending: null, pieces: [{id: 1, at: C5}]}

  - name: Optional jump, declined
    rules: [hirogen.yellow.lone-heads]
    given: *jump
    when: [{player: a, type: pass}, {player: a, type: decide, answer: stay}]
    rolls: [heads]
    then: {turn: b, pending: null, pieces: [{id: 1, at: D2}]}

  - name: A block that is only as far from green is no destination
    rules: [hirogen.yellow.destination]
    given: *jump
    when: {player: a, type: pass}
    rolls: [tails]
    events: [{type: no-teleport, rule: hirogen.yellow.destination}]
    then: {turn: b, pieces: [{id: 1, at: D2}]}

  - name: A block under a Hirogen is no destination
    rules: [hirogen.yellow.destination]
    given:
      pieces: [{id: 1, at: D6}]
      objects:
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D6}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: D4}
        - {id: yellow-3, kind: yellow, quadrant: 1, at: D2}
        - {id: hirogen-1, at: D2}
    when: {player: a, type: pass}
    rolls: [tails]
    then: {pieces: [{id: 1, at: D4}]}

  - name: If a Hirogen holds the only other block no coin is flipped
    rules: [hirogen.yellow.no-idle-flip]
    given:
      pieces: [{id: 1, at: D4}]
      objects:
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D4}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: A7}
    when: {player: a, type: pass}
    events: [{type: no-teleport, rule: hirogen.yellow.no-idle-flip}]

  - name: With every block occupied nobody teleports
    rules: [hirogen.yellow.all-occupied]
    given:
      pieces: [{id: 1, at: D2}, {id: 2, at: D5}]
      objects:
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D2}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: D5}
    when: {player: a, type: pass}
    events: [{type: no-teleport, rule: hirogen.yellow.all-occupied}]
    then: {pieces: [{id: 1, at: D2}, {id: 2, at: D5}]}

  - name: With two on yellow, heads sends the hindmost to the nearest block unasked
    rules: [hirogen.yellow.many-heads]
    given: &two
      pieces: [{id: 1, at: D5}, {id: 2, at: D3}]
      objects:
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D2}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: D3}
        - {id: yellow-3, kind: yellow, quadrant: 1, at: D4}
        - {id: yellow-4, kind: yellow, quadrant: 1, at: D5}
        - {id: yellow-5, kind: yellow, quadrant: 1, at: D6}
    when: {player: a, type: pass}
    rolls: [heads]
    then: {turn: b, pieces: [{id: 1, at: D5}, {id: 2, at: D6}]}

  - name: With two on yellow, tails sends the foremost to the farthest block
    rules: [hirogen.yellow.many-tails]
    given: *two
    when: {player: a, type: pass}
    rolls: [tails]
    then: {turn: b, pieces: [{id: 1, at: D2}, {id: 2, at: D3}]}

  - name: Of two pieces on one block, only the lower number goes
    rules: [hirogen.yellow.many-heads, hirogen.yellow.distance]
    given:
      pieces: [{id: 1, at: D2}, {id: 2, at: D2}]
      objects:
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D2}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: D5}
    when: {player: a, type: pass}
    rolls: [heads]
    then: {turn: b, pieces: [{id: 1, at: D5}, {id: 2, at: D2}]}

  - name: The owner settles a tie between blocks, and cannot stay
    rules: [hirogen.yellow.distance, hirogen.yellow.lone-tails]
    given:
      pieces: [{id: 1, at: D6}]
      objects:
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D6}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: D4}
        - {id: yellow-3, kind: yellow, quadrant: 1, at: G5}
        - {id: yellow-4, kind: yellow, quadrant: 1, at: B5}
    when: {player: a, type: pass}
    rolls: [tails]
    events: [{type: must-decide, answers: [D4, G5]}]
    legal: [{player: a, type: decide, piece: 1, answer: G5}]
    not_legal: [{player: a, type: decide, answer: stay}]

  - name: The owner settles a tie between pieces
    rules: [hirogen.yellow.distance, hirogen.yellow.many-heads]
    given: &tied
      pieces: [{id: 1, at: B2}, {id: 2, at: F2}]
      objects:
        - {id: yellow-1, kind: yellow, quadrant: 1, at: B2}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: F2}
        - {id: yellow-3, kind: yellow, quadrant: 1, at: D6}
    when: [{player: a, type: pass}, {player: a, type: decide, piece: 2, answer: D6}]
    rolls: [heads]
    then: {turn: b, pieces: [{id: 1, at: B2}, {id: 2, at: D6}]}

  - name: Between tied pieces the answer must name one
    rules: [hirogen.yellow.distance]
    given: *tied
    when: [{player: a, type: pass}, {player: a, type: decide, answer: D6}]
    rolls: [heads]
    refused: hirogen.yellow.distance

  - name: A teleport reaches a block that is walled in
    rules: [hirogen.yellow.distance]
    given:
      pieces: [{id: 1, at: D6}]
      objects:
        - {id: yellow-1, kind: yellow, quadrant: 1, at: D6}
        - {id: yellow-2, kind: yellow, quadrant: 1, at: A7}
        - {id: hirogen-1, at: G2}
        - {id: east, kind: vertical-wall, quadrant: 1, at: A7/B7}
        - {id: north, kind: horizontal-wall, quadrant: 1, at: A6/A7}
    when: {player: a, type: pass}
    rolls: [tails]
    then: {pieces: [{id: 1, at: A7}]}
