version: 1
game: hirogen

new: {players: [a, b, c]}

cases:
  - name: Two cannot play
    rules: [hirogen.setup.players]
    new: {players: [a, b]}
    refused: hirogen.setup.players

  - name: Nine cannot play
    rules: [hirogen.setup.players, hirogen.setup.unused-quadrants]
    new: {players: [a, b, c, d, e, f, g, h, i]}
    refused: hirogen.setup.players

  - name: Each quadrant in use gets a red block, a Hirogen and two pieces
    rules: [hirogen.setup.hazards, hirogen.setup.hazard-squares, hirogen.setup.pieces, hirogen.setup.unused-quadrants]
    new: {rolls: [A2, B2, G7, C7, D4, D6]}
    then:
      round: 1
      turn: a
      moves_left: 2
      objects:
        exactly:
          - {id: red-1, kind: red, quadrant: 1, at: A2}
          - {id: hirogen-1, kind: hirogen, quadrant: 1, at: B2}
          - {id: red-2, kind: red, quadrant: 2, at: G7}
          - {id: hirogen-2, kind: hirogen, quadrant: 2, at: C7}
          - {id: red-3, kind: red, quadrant: 3, at: D4}
          - {id: hirogen-3, kind: hirogen, quadrant: 3, at: D6}
      pieces:
        exactly:
          - {id: 1, player: a, at: A1}
          - {id: 2, player: a, at: A1}
          - {id: 3, player: b, at: A1}
          - {id: 4, player: b, at: A1}
          - {id: 5, player: c, at: A1}
          - {id: 6, player: c, at: A1}

  - name: A longer game has more pieces
    rules: [hirogen.setup.pieces]
    new: {options: {pieces_per_player: 6}}
    then: {pieces: [{id: 6, player: a}, {id: 7, player: b}, {id: 18, player: c, at: A1}]}

  - name: Nothing is placed in the quadrant that nobody has
    rules: [hirogen.setup.unused-quadrants]
    when: {player: a, type: place, kind: vertical-wall, quadrant: 4, where: C3/D3}
    refused: hirogen.setup.unused-quadrants

  - name: Four players share six of a kind
    rules: [hirogen.setup.supply]
    new: {players: [a, b, c, d], rolls: [G7, A7, G7, A7, G7, A7, G7, A7]}
    when:
      - {player: a, type: place, kind: blue, quadrant: 4, where: C3}
      - {player: a, type: place, kind: hirogen, quadrant: 4, where: D3}
    events: [{type: placed, kind: blue, supply: 5}, {type: placed, object: hirogen-5, supply: 1}]

  - name: A fifth player adds two of each kind
    rules: [hirogen.setup.extra-players]
    new: {players: [a, b, c, d, e]}
    when: {player: a, type: place, kind: vertical-wall, quadrant: 5, where: C3/D3}
    events: [{type: placed, supply: 7}]

  - name: Eight players have fourteen of a kind
    rules: [hirogen.setup.extra-players]
    new: {players: [a, b, c, d, e, f, g, h]}
    when: {player: a, type: place, kind: horizontal-wall, quadrant: 8, where: C3/C4}
    events: [{type: placed, supply: 13}]

  - name: A custom board has its own start, exit and supply
    rules: [hirogen.board.layout, hirogen.piece.sent-to-start]
    new:
      rolls: [B2, C3, B2, C3, B2, C3]
      components:
        rows: ["G . -", ". . .", "W W ."]
        supply: &supply
          - {id: red, count: 4, extra: 1}
          - {id: hirogen, count: 4, extra: 1}
          - {id: black, count: 0, extra: 0}
          - {id: blue, count: 1, extra: 0}
          - {id: yellow, count: 1, extra: 0}
          - {id: brown, count: 1, extra: 0}
          - {id: vertical-wall, count: 1, extra: 0}
          - {id: horizontal-wall, count: 1, extra: 0}
    given: {pieces: [{id: 1, at: B1}, {id: 3, at: A2}]}
    when: {player: a, type: move, object: red-2, to: A2}
    then: {pieces: [{id: 3, at: A3}]}
    legal:
      - {player: a, type: step, piece: 1, to: A1}
      - {player: a, type: step, piece: 1, to: C2}
      - {player: a, type: place, kind: blue, quadrant: 2, where: B1}
    not_legal:
      - {player: a, type: step, piece: 1, to: C1}
      - {player: a, type: place, kind: black, quadrant: 2, where: B1}

  - name: A board has one exit
    rules: [hirogen.board.layout]
    new: {components: {rows: [WW, .., GG], supply: *supply}}
    refused: hirogen.board.layout
    says: [not 2]

  - name: A board has two white squares or more
    rules: [hirogen.board.layout]
    new: {components: {rows: [W., .., .G], supply: *supply}}
    refused: hirogen.board.layout

  - name: A board is in one piece
    rules: [hirogen.board.layout]
    new: {components: {rows: [WW, --, .., .G], supply: *supply}}
    refused: hirogen.board.layout
    says: [A1]

  - name: A board has room for the two hazards
    rules: [hirogen.setup.hazards]
    new: {components: {rows: [WW, .G], supply: *supply}}
    refused: hirogen.setup.hazards

  - name: A supply lists every kind
    rules: [hirogen.setup.supply]
    new: {components: {rows: [WW, .., .G], supply: [{id: red, count: 8, extra: 0}]}}
    refused: hirogen.setup.supply
    says: [horizontal-wall]
