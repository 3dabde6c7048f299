version: 1
game: hamsters
cases:
  - name: Two hamsters start unhurt and at rest on opposite sides, facing inward
    rules: [hamsters.setup.one-hamster, hamsters.setup.hit-points, hamsters.setup.own-side, hamsters.setup.at-rest]
    then:
      turn: 1
      phase: program
      hamsters:
        - {player: red, at: K4, facing: west, hp: 6, velocity: {q: 0, r: 0}, cooldown: 0, points: 0}
        - {player: blue, at: B10, facing: east, hp: 6, velocity: {q: 0, r: 0}, cooldown: 0, points: 0}
    result: {to_act: [red, blue]}

  - name: Three take every other side
    rules: [hamsters.setup.players, hamsters.setup.own-side]
    new: {players: [red, blue, green]}
    then:
      hamsters:
        - {player: red, at: K4}
        - {player: blue, at: B4, facing: south-east}
        - {player: green, at: G13, facing: north-east}

  - name: Four take two pairs of opposite sides
    rules: [hamsters.setup.players, hamsters.setup.own-side]
    new: {players: [red, blue, green, yellow]}
    then:
      hamsters:
        - {player: red, at: K4}
        - {player: blue, at: G1, facing: south-west}
        - {player: green, at: B10}
        - {player: yellow, at: G13}

  - name: One cannot play
    rules: [hamsters.setup.players]
    new: {players: [red]}
    refused: hamsters.setup.players

  - name: Five cannot play
    rules: [hamsters.setup.players]
    new: {players: [a, b, c, d, e]}
    refused: hamsters.setup.players

  - name: Every player has a hamster
    rules: [hamsters.setup.one-hamster]
    given: {players: [red, blue, green]}
    refused: hamsters.setup.one-hamster

  - name: The pads get one token each, row by row
    rules: [hamsters.powerup.gain, hamsters.setup.arena]
    new: {rolls: [mine, cleats, brakes, mine, quad-lasers, double-lasers]}
    then:
      tokens:
        - {at: E4, powerup: mine}
        - {at: H4, powerup: cleats}
        - {at: D7, powerup: brakes}
        - {at: J7, powerup: mine}
        - {at: E10, powerup: quad-lasers}
        - {at: H10, powerup: double-lasers}

  - name: Without power-ups nothing is dealt or rolled
    rules: [hamsters.powerup.gain]
    new: {options: {powerups: false}, rolls: []}
    then: {tokens: []}

  - name: A third mine is one more than the rink has
    rules: [hamsters.powerup.gain]
    given: {mines: [{at: G5, owner: red}]}
    refused: hamsters.powerup.gain
    says: [2 mine tokens]

  - name: The rink's slopes lead into its middle pit
    rules: [hamsters.setup.arena, hamsters.terrain.slope]
    given: {hamsters: [{player: red, at: H7}]}
    when: &both-coast [{player: red, type: program}, {player: blue, type: program}]
    events: [{type: sloped, player: red, direction: west}, {type: fell, player: red, at: G7}]

  - name: A wall stands two hexes in from each start
    rules: [hamsters.setup.arena, hamsters.terrain.wall]
    given: {hamsters: [{player: red, at: K5}]}
    when: [{player: red, type: program, size: 1, direction: west}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: K5, velocity: {q: 1, r: 0}}]}

  - name: The rink's pushers throw hamsters round its middle
    rules: [hamsters.setup.arena, hamsters.terrain.pusher]
    given: {hamsters: [{player: red, at: I6}]}
    when: [{player: red, type: program, size: 1, direction: west}, {player: blue, type: program}]
    then: {hamsters: [{player: red, at: G4, velocity: {q: 0, r: -2}}]}

  - name: No hamster stands in a wall
    rules: [hamsters.terrain.wall]
    given: {hamsters: [{player: red, at: G3}]}
    refused: hamsters.terrain.wall

  - name: No two hamsters share a hex
    rules: [hamsters.collision.same-space]
    given: {hamsters: [{player: red, at: B10}]}
    refused: hamsters.collision.same-space
