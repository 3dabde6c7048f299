version: 1
game: hamsters
new: {players: [red, blue, green]}
cases:
  - name: The programs run as soon as the only one who is awaited resigns
    rules: [hamsters.win.resign]
    when: [{player: red, type: program}, {player: blue, type: program}, {player: green, type: resign}]
    events: [{type: resigned, player: green}, {type: revealed, player: red}, {type: revealed, player: blue}]
    no_events: [{type: scored}]
    then: {hamsters: [{player: green, status: dead}]}

  - name: The secret program of one who resigns is never shown
    rules: [hamsters.win.resign]
    when:
      - {player: green, type: program, size: 1, direction: east}
      - {player: green, type: resign}
      - {player: red, type: program}
      - {player: blue, type: program}
    no_events: [{type: revealed, player: green}]

  - name: Whoever had aimed at them holds fire
    rules: [hamsters.win.resign]
    given:
      phase: fire
      hamsters:
        - {player: red, at: E5, facing: east}
        - {player: blue, at: F5, facing: west}
        - {player: green, at: E6, facing: south-east}
    when: [{player: red, type: fire, target: green}, {player: green, type: resign}, {player: blue, type: fire}]
    events: [{type: held, player: red}]
    then: {hamsters: [{player: blue, hp: 6}]}

  - name: The last player left wins, even with no HP
    rules: [hamsters.win.resign]
    new: {players: [red, blue]}
    given: {phase: fire, hamsters: [{player: red, at: E5, facing: east, hp: 0}, {player: blue, at: F5, facing: west}]}
    when: {player: blue, type: resign}
    events: [{type: won, players: [red], rule: hamsters.win.resign}]
    result: {finished: true, winners: [red]}
