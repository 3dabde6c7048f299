version: 1
game: hirogen

# Pieces 1 and 2 are a's, 3 and 4 b's, 5 and 6 c's. Quadrant n starts with red-n on G7 and hirogen-n on A7.
new: {players: [a, b, c], rolls: [G7, A7, G7, A7, G7, A7]}

cases:
  - name: A piece steps in eight directions
    rules: [hirogen.piece.step]
    given: {pieces: [{id: 1, at: D4}]}
    legal:
      - {player: a, type: step, piece: 1, to: C3}
      - {player: a, type: step, piece: 1, to: D3}
      - {player: a, type: step, piece: 1, to: E3}
      - {player: a, type: step, piece: 1, to: C4}
      - {player: a, type: step, piece: 1, to: E4}
      - {player: a, type: step, piece: 1, to: C5}
      - {player: a, type: step, piece: 1, to: D5}
      - {player: a, type: step, piece: 1, to: E5}
    not_legal: [{player: a, type: step, piece: 1, to: D4}]

  - name: A step is one square
    rules: [hirogen.piece.step]
    when: {player: a, type: step, piece: 1, to: A3}
    refused: hirogen.piece.step

  - name: Nobody steps with an opponent's piece
    rules: [hirogen.piece.own-only]
    when: {player: a, type: step, piece: 3, to: A2}
    refused: hirogen.piece.own-only

  - name: A piece cannot step over the border
    rules: [hirogen.piece.stays-in-quadrant]
    given: {pieces: [{id: 1, at: G4}]}
    when: {player: a, type: step, piece: 1, to: H4}
    refused: hirogen.piece.stays-in-quadrant

  - name: Pieces share a square
    rules: [hirogen.piece.sharing]
    when: [{player: a, type: step, piece: 1, to: B2}, {player: a, type: step, piece: 2, to: B2}]
    then: {pieces: [{id: 1, at: B2}, {id: 2, at: B2}]}

  - name: A hop is free, and passes walls
    rules: [hirogen.piece.white-hop, hirogen.piece.hop-limit]
    given: {objects: [{id: wall, kind: vertical-wall, quadrant: 1, at: A1/B1}]}
    when: {player: a, type: hop, piece: 1, to: G1}
    then: {moves_left: 2, pieces: [{id: 1, at: G1}]}
    legal: [{player: a, type: hop, piece: 2, to: B1}]
    not_legal: [{player: a, type: step, piece: 2, to: B1}]

  - name: A hop ends on white
    rules: [hirogen.piece.white-hop]
    when: {player: a, type: hop, piece: 1, to: A2}
    refused: hirogen.piece.white-hop

  - name: A hop starts on white
    rules: [hirogen.piece.white-hop]
    given: {pieces: [{id: 1, at: A2}]}
    when: {player: a, type: hop, piece: 1, to: A1}
    refused: hirogen.piece.white-hop

  - name: A piece cannot hop twice running
    rules: [hirogen.piece.hop-limit]
    when: [{player: a, type: hop, piece: 1, to: G1}, {player: a, type: hop, piece: 1, to: C1}]
    refused: hirogen.piece.hop-limit

  - name: Any paid move allows another hop
    rules: [hirogen.piece.hop-limit]
    when:
      - {player: a, type: hop, piece: 1, to: G1}
      - {player: a, type: remove, object: hirogen-1}
      - {player: a, type: hop, piece: 1, to: C1}
    then: {moves_left: 1, pieces: [{id: 1, at: C1}]}

  - name: There is no hop after the second move
    rules: [hirogen.piece.hop-limit]
    given: {moves_left: 1}
    when: {player: a, type: step, piece: 2, to: A2}
    not_legal: [{player: a, type: hop, piece: 1, to: C1}]
