version: 1
game: hirogen

# Pieces 1 and 2 are a's, 3 and 4 b's, 5 and 6 c's. Quadrant n starts with red-n on G7 and hirogen-n on A7.
new: {players: [a, b, c], rolls: [G7, A7, G7, A7, G7, A7]}

cases:
  - name: A piece is off the board
    rules: [hirogen.piece.stays-in-quadrant]
    given: {pieces: [{id: 1, at: H1}]}
    refused: hirogen.piece.stays-in-quadrant

  - name: A player has a piece too many
    rules: [hirogen.setup.pieces]
    given: {pieces: [{id: 7, player: a, at: A1}]}
    refused: hirogen.setup.pieces

  - name: A piece is on a Hirogen
    rules: [hirogen.hunter.exclusive]
    given: {pieces: [{id: 1, at: A7}]}
    refused: hirogen.hunter.exclusive

  - name: A piece is on black
    rules: [hirogen.black.impassable]
    given: {pieces: [{id: 1, at: D4}], objects: [{id: black-1, kind: black, quadrant: 1, at: D4}]}
    refused: hirogen.black.impassable

  - name: A Hirogen is on black
    rules: [hirogen.black.impassable]
    given: {objects: [{id: black-1, kind: black, quadrant: 1, at: A7}]}
    refused: hirogen.black.impassable

  - name: Two Hirogen share a square
    rules: [hirogen.hunter.exclusive]
    given: {objects: [{id: hirogen-2, quadrant: 1}]}
    refused: hirogen.hunter.exclusive

  - name: Two blocks share a square
    rules: [hirogen.object.no-stacking]
    given: {objects: [{id: red-2, quadrant: 1}]}
    refused: hirogen.object.no-stacking

  - name: A block is on green
    rules: [hirogen.object.plain-only]
    given: {objects: [{id: red-1, at: D7}]}
    refused: hirogen.object.plain-only

  - name: A wall is on a square
    rules: [hirogen.wall.on-edges]
    given: {objects: [{id: wall, kind: vertical-wall, quadrant: 1, at: D4}]}
    refused: hirogen.wall.on-edges

  - name: An object is in a quadrant that nobody has
    rules: [hirogen.setup.unused-quadrants]
    given: {objects: [{id: red-1, quadrant: 4}]}
    refused: hirogen.setup.unused-quadrants

  - name: Five red blocks are in play
    rules: [hirogen.object.limited-supply]
    given: {objects: [{id: red-4, kind: red, quadrant: 1, at: D4}, {id: red-5, kind: red, quadrant: 1, at: D5}]}
    refused: hirogen.object.limited-supply

  - name: A piece is stunned with no yellow under it
    rules: [hirogen.yellow.stun-ends]
    given: {pieces: [{id: 1, stun: 1}]}
    refused: hirogen.yellow.stun-ends

  - name: A turn has no moves and has not ended
    rules: [hirogen.turn.end]
    given: {moves_left: 0}
    refused: hirogen.turn.end

  - name: The turn is a stranger's
    rules: [hirogen.turn.order]
    given: {turn: d}
    refused: hirogen.turn.order

  - name: A decision has nothing to decide
    rules: [hirogen.turn.pending]
    given: {moves_left: 0, pending: {player: a, coin: heads}}
    refused: hirogen.turn.pending

  - name: A decision is outside the active quadrant
    rules: [hirogen.turn.effects-scope]
    given: {moves_left: 0, pending: {player: b, coin: heads}}
    refused: hirogen.turn.effects-scope

  - name: Two players have won
    rules: [hirogen.win.immediate]
    given: {pieces: [{id: 1, at: D7}, {id: 2, at: D7}, {id: 3, at: D7}, {id: 4, at: D7}]}
    refused: hirogen.win.immediate

  - name: A transfer is under way without its option
    rules: [hirogen.object.empty-supply]
    given: {moves_left: 1, transfer: {kind: blue, quadrant: 2}}
    refused: hirogen.object.empty-supply

  - name: A red block is being transferred
    rules: [hirogen.object.transfer]
    new: {options: {empty_supply_removal: any-quadrant}}
    given: {moves_left: 1, transfer: {kind: red, quadrant: 2}}
    refused: hirogen.object.transfer
