version: 1
game: connect-four
new: {players: [x, o]}
cases:
  - name: A disc lands on those below it
    rules: [connect-four.turn.drop]
    when: [{player: x, type: drop, column: D}, {player: o, type: drop, column: D}]
    then: {turn: x, columns: [[], [], [], [x, o], [], [], []]}

  - name: A full column takes no disc
    rules: [connect-four.turn.drop]
    given: {columns: [[x, o, x, o, x, o], [], [], [], [], [], []]}
    when: {player: x, type: drop, column: A}
    refused: connect-four.turn.drop

  - name: Filling the gap in a row wins
    rules: [connect-four.win.line]
    given: {columns: [[], [], [], [x, o], [x, o], [], [x, o]]}
    when: {player: x, type: drop, column: F}
    result: {winners: [x]}

  - name: Four upright win
    rules: [connect-four.win.line]
    given: {columns: [[x, x, x], [o, o, o], [], [], [], [], []]}
    when: {player: x, type: drop, column: A}
    result: {winners: [x]}

  - name: A rising diagonal wins
    rules: [connect-four.win.line]
    given: {columns: [[x], [o, x], [o, o, x], [x, o, o], [], [], [x]]}
    when: {player: x, type: drop, column: D}
    result: {winners: [x]}

  - name: A falling diagonal wins
    rules: [connect-four.win.line]
    given: {columns: [[x], [], [], [x, o, o], [o, o, x], [o, x], [x]]}
    when: {player: x, type: drop, column: D}
    result: {winners: [x]}

  - name: A line does not wrap round the edge
    rules: [connect-four.win.line]
    given: {columns: [[x, o], [], [], [], [], [x, o], [x, o]]}
    when: {player: x, type: drop, column: B}
    result: {finished: false}

  - name: A full grid with no line is drawn
    rules: [connect-four.win.full]
    given:
      turn: o
      columns:
        - [x, o, x, o, x, o]
        - [x, o, x, o, x, o]
        - [o, x, o, x, o, x]
        - [o, x, o, x, o, x]
        - [x, o, x, o, x, o]
        - [x, o, x, o, x, o]
        - [x, x, o, x, o]
    when: {player: o, type: drop, column: G}
    result: {finished: true, winners: []}
