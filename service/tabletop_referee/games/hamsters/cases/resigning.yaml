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

  - name: "Version 1: whoever had aimed at them holds fire"
    rules: [hamsters.win.resign]
    rules_version: 1
    given:
      phase: fire
      hamsters:
        - {player: red, at: E5, facing: east}
        - {player: blue, at: F5, facing: west}
        - {player: green, at: E6, facing: south-east}
    when: [{player: red, type: fire, target: green}, {player: green, type: resign}, {player: blue, type: fire}]
    events: [{type: held, player: red}]
    then: {hamsters: [{player: blue, hp: 6}]}

  - name: "Version 1: the last player left wins, even with no HP"
    rules: [hamsters.win.resign]
    rules_version: 1
    new: {players: [red, blue]}
    given: {phase: fire, hamsters: [{player: red, at: E5, facing: east, hp: 0}, {player: blue, at: F5, facing: west}]}
    when: {player: blue, type: resign}
    events: [{type: won, players: [red], rule: hamsters.win.resign}]
    result: {finished: true, winners: [red]}

  - name: The last player left wins
    rules: [hamsters.win.resign]
    when: [{player: green, type: resign}, {player: blue, type: resign}]
    events: [{type: won, players: [red], rule: hamsters.win.resign}]
    result: {finished: true, winners: [red]}

  - name: A hamster with no HP does not win because its killer resigns
    rules: [hamsters.win.resign]
    new: {players: [red, blue]}
    given: {phase: fire, hamsters: [{player: red, at: E5, facing: east, hp: 0}, {player: blue, at: F5, facing: west}]}
    when: {player: blue, type: resign}
    result: {finished: true, winners: []}

  - name: Nor does it lose the last shot that would have shared the win
    rules: [hamsters.win.resign, hamsters.win.tie]
    new: {players: [red, blue]}
    given:
      phase: fire
      hamsters: [{player: red, at: E5, facing: east, hp: 0, hurt_by: [blue]}, {player: blue, at: F5, facing: west, hp: 1}]
    when: {player: blue, type: resign}
    then: {hamsters: [{player: red, points: 6}, {player: blue, points: 6}]}
    result: {finished: true, winners: [red]}

  - name: A hamster that is shot to 0 HP gives its points though its player then resigns
    rules: [hamsters.win.resign, hamsters.score.split]
    given: &in-sight
      phase: fire
      hamsters: [{player: red, at: E5, facing: east}, {player: green, at: F5, facing: east, hp: 1}]
    when: &shot-then-gone
      - {player: red, type: fire, target: green}
      - {player: green, type: resign}
      - {player: red, type: face}
      - {player: blue, type: face}
    then: {turn: 2, hamsters: [{player: red, points: 6}, {player: green, status: dead}]}

  - name: "Version 1: it gives none"
    rules: [hamsters.win.resign]
    rules_version: 1
    given: *in-sight
    when: *shot-then-gone
    then: {turn: 2, hamsters: [{player: red, points: 0}, {player: green, status: dead}]}

  - name: It cannot slip away from a shot that is about to be fired
    rules: [hamsters.win.resign]
    given: *in-sight
    when:
      - {player: green, type: resign}
      - {player: red, type: fire, target: green}
      - {player: red, type: face}
      - {player: blue, type: face}
    then: {hamsters: [{player: red, points: 6}]}

  - name: One that the shot does not kill leaves with the turn, and gives nothing
    rules: [hamsters.win.resign]
    given: {phase: fire, hamsters: [{player: red, at: E5, facing: east}, {player: green, at: F5, facing: east}]}
    when: *shot-then-gone
    then: {turn: 2, hamsters: [{player: red, points: 0}, {player: green, status: dead}]}
