version: 1
game: hirogen

# Pieces 1 and 2 are a's, 3 and 4 b's, 5 and 6 c's. Quadrant n starts with red-n on G7 and hirogen-n on A7.
new: {players: [a, b, c], rolls: [G7, A7, G7, A7, G7, A7]}

cases:
  - name: Nobody moves out of turn
    rules: [hirogen.turn.order]
    when: {player: b, type: step, piece: 3, to: A2}
    refused: hirogen.turn.order

  - name: The first move leaves one
    rules: [hirogen.turn.two-moves]
    when: {player: a, type: step, piece: 1, to: A2}
    then: {turn: a, moves_left: 1}

  - name: Both moves may go on one piece, and then the next quadrant plays
    rules: [hirogen.turn.two-moves, hirogen.turn.end]
    when: [{player: a, type: step, piece: 1, to: A2}, {player: a, type: step, piece: 1, to: B3}]
    then: {round: 1, turn: b, moves_left: 2, pieces: [{id: 1, at: B3}]}
    events: [{type: turn-began, player: b, round: 1}]

  - name: After the last quadrant a new round begins
    rules: [hirogen.turn.order]
    given: {turn: c}
    when: {player: c, type: pass}
    then: {round: 2, turn: a}

  - name: Passing does not escape an attack
    rules: [hirogen.turn.pass]
    given: {pieces: [{id: 1, at: A6}]}
    when: {player: a, type: pass}
    rolls: [heads]
    then: {turn: b, pieces: [{id: 1, at: A1}]}

  - name: Time to answer
    rules: [hirogen.turn.effects-scope, hirogen.hunter.placement]
    given: {moves_left: 1, pieces: [{id: 3, at: D4}]}
    when: {player: a, type: place, kind: hirogen, quadrant: 2, where: E4}
    no_events: [{type: attacked}]
    legal: [{player: b, type: step, piece: 3, to: C5}, {player: b, type: remove, object: hirogen-4}]

  - name: With all-quadrants every quadrant is attacked, the active one first
    rules: [hirogen.turn.effects-scope]
    new: {options: {effects_scope: all-quadrants}}
    given: {turn: b, pieces: [{id: 1, at: A6}, {id: 3, at: A6}, {id: 5, at: A6}]}
    when: {player: b, type: pass}
    rolls: [tails, heads, tails]
    events: [{type: attacked, player: b}, {type: attacked, player: c}, {type: attacked, player: a}]
    then: {turn: c, pieces: [{id: 1, at: A6}, {id: 3, at: A6}, {id: 5, at: A1}]}

  - name: With all-quadrants a decision falls to a player out of turn
    rules: [hirogen.turn.pending, hirogen.turn.effects-scope]
    new: {options: {effects_scope: all-quadrants}}
    given: &everywhere
      turn: b
      pieces: [{id: 1, at: A6}, {id: 3, at: A6}, {id: 5, at: D2}]
      objects: [{id: yellow-1, kind: yellow, quadrant: 3, at: D2}, {id: yellow-2, kind: yellow, quadrant: 3, at: B7}]
    when: {player: b, type: pass}
    rolls: [tails, heads]
    then: {turn: b, moves_left: 0, pending: {player: c, coin: heads}}
    result: {to_act: [c]}
    not_legal: [{player: b, type: decide, answer: stay}]

  - name: After the answer, that quadrant's attacks and the later quadrants resolve
    rules: [hirogen.turn.pending, hirogen.turn.effects-order]
    new: {options: {effects_scope: all-quadrants}}
    given: *everywhere
    when: [{player: b, type: pass}, {player: c, type: decide, answer: B7}]
    rolls: [tails, heads, tails, heads]
    then: {turn: c, moves_left: 2, pending: null, pieces: [{id: 1, at: A1}, {id: 3, at: A6}, {id: 5, at: B7}]}

  - name: No answer is taken when nothing is asked
    rules: [hirogen.turn.pending]
    when: {player: a, type: decide, answer: stay}
    refused: hirogen.turn.pending

  - name: A piece on green is out for good, and one is not enough to win
    rules: [hirogen.win.exit, hirogen.win.all-home]
    given: {pieces: [{id: 1, at: C6}]}
    when: [{player: a, type: step, piece: 1, to: D7}, {player: a, type: step, piece: 1, to: D6}]
    refused: hirogen.win.exit

  - name: A piece that is out is not attacked
    rules: [hirogen.win.exit]
    given: {moves_left: 1, pieces: [{id: 1, at: D6}], objects: [{id: hirogen-1, at: C7}]}
    when: {player: a, type: step, piece: 1, to: D7}
    events: [{type: escaped, piece: 1}]
    no_events: [{type: attacked}, {type: sheltered}]
    result: {to_act: [b], finished: false}

  - name: Last step
    rules: [hirogen.win.all-home, hirogen.win.immediate]
    given: {pieces: [{id: 1, at: D7}, {id: 2, at: D6}], objects: [{id: hirogen-1, at: C6}]}
    when: {player: a, type: step, piece: 2, to: D7}
    result: {to_act: [], finished: true, winners: [a], ending: rules}
    not_legal: [{player: a, type: remove, object: hirogen-1}]

  - name: A win with the second move resolves no effects anywhere
    rules: [hirogen.win.immediate]
    new: {options: {effects_scope: all-quadrants, round_limit: 1}}
    given: {turn: c, moves_left: 1, pieces: [{id: 1, at: A6}, {id: 5, at: D7}, {id: 6, at: D6}]}
    when: {player: c, type: step, piece: 6, to: D7}
    result: {finished: true, winners: [c]}
    no_events: [{type: attacked}, {type: drawn}]

  - name: Nothing follows a win
    rules: [hirogen.win.immediate]
    given: {pieces: [{id: 1, at: D7}, {id: 2, at: D7}]}
    when: {player: a, type: pass}
    refused: hirogen.win.immediate

  - name: The last round is played in full
    rules: [hirogen.win.round-limit]
    given: {round: 100, turn: b}
    when: {player: b, type: pass}
    result: {to_act: [c], finished: false}

  - name: After the last round the player with the fewest steps left wins
    rules: [hirogen.win.round-limit]
    # a has 6 + 3 steps left, b 5 + 5 and c 6 + 6.
    given: &last-turn
      round: 100
      turn: c
      objects: {exactly: []}
      pieces: [{id: 2, at: D4}, {id: 3, at: D2}, {id: 4, at: D2}]
    when: {player: c, type: pass}
    events: [{type: won, player: a, rule: hirogen.win.round-limit}]
    result:
      winners: [a]
      ending: round-limit
      standings: [{player: a, place: 1}, {player: b, place: 2}, {player: c, place: 3}]

  - name: "Version 1: the game is drawn, whoever leads"
    rules: [hirogen.win.round-limit]
    rules_version: 1
    given: *last-turn
    when: {player: c, type: pass}
    result: {finished: true, winners: []}

  - name: If they are level after the last round, the game is drawn
    rules: [hirogen.win.round-limit]
    given: {round: 100, turn: c}
    when: {player: c, type: pass}
    events: [{type: drawn, round: 100}]
    result: {to_act: [], finished: true, winners: []}

  - name: A limit of 0 is no limit
    rules: [hirogen.win.round-limit]
    new: {options: {round_limit: 0}}
    given: {round: 100, turn: c}
    when: {player: c, type: pass}
    then: {round: 101}
    result: {to_act: [a]}
