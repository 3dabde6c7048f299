version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: A move may be shorter than its allowance, and turn corners
    rules: [xenohunters.move.orthogonal]
    given: {characters: [{id: warlord, at: E7}]}
    when: {player: blue, type: sprint, character: warlord, path: [E8, F8, G8]}
    then: {characters: [{id: warlord, at: G8}]}

  - name: No step is diagonal
    rules: [xenohunters.move.orthogonal]
    given: {characters: [{id: warlord, at: E7}]}
    when: {player: blue, type: sprint, character: warlord, path: [F8]}
    refused: xenohunters.move.orthogonal

  - name: A path must end where the move says
    rules: [xenohunters.move.orthogonal]
    given: {characters: [{id: warlord, at: E7}]}
    when: {player: blue, type: sprint, character: warlord, path: [E8], to: E9}
    refused: xenohunters.move.orthogonal

  - name: A hidden hunter sneaks five squares and stays hidden
    rules: [xenohunters.move.sneak, xenohunters.hide.private-grid]
    given: {characters: [{id: warlord, status: hidden, at: E6}]}
    when: {player: blue, type: sneak, character: warlord, to: E11}
    then: {characters: [{id: warlord, status: hidden, at: E11}]}
    events: [{type: acted-unseen, character: warlord, seen_by: null}, {type: moved, to: E11, seen_by: [blue]}]
    views:
      - {player: red, view: {characters: [{id: warlord, status: hidden, at: null}]}}
      - {player: blue, view: {characters: [{id: warlord, at: E11}]}}

  - name: Six squares are too many for his Sneak
    rules: [xenohunters.move.sneak]
    given: {characters: [{id: warlord, status: hidden, at: E6}]}
    when: {player: blue, type: sneak, character: warlord, to: E12}
    refused: xenohunters.move.sneak
    says: ["6 squares", sneak 5]

  - name: A Sprint goes twice as far, and shows only where it ends
    rules: [xenohunters.move.sprint, xenohunters.move.sprint-path]
    given: {characters: [{id: warlord, status: hidden, at: E6}]}
    when: {player: blue, type: sprint, character: warlord, to: G14}
    then: {characters: [{id: warlord, status: visible, at: G14}]}
    events: [{type: moved, seen_by: [blue]}, {type: revealed, at: G14, seen_by: null}]

  - name: Eleven squares are too many for his Sprint
    rules: [xenohunters.move.sprint]
    given: {characters: [{id: warlord, at: E6}]}
    when: {player: blue, type: sprint, character: warlord, path: [E7, E8, E9, E10, E11, E12, E13, E14, F14, G14, G13]}
    refused: xenohunters.move.sprint

  - name: A Spawn scuttles four squares, in view of all
    rules: [xenohunters.move.scuttle]
    given: {phase: xenos, characters: [{id: purple-1, at: E6}]}
    when: {player: red, type: scuttle, character: purple-1, to: E10}
    then: {characters: [{id: purple-1, status: visible, at: E10}]}
    events: [{type: moved, path: [E7, E8, E9, E10], seen_by: null}]

  - name: Standing still costs an action
    rules: [xenohunters.move.standing-still]
    given: {characters: [{id: warlord, status: hidden, at: E6}]}
    when: {player: blue, type: sneak, character: warlord}
    then: {characters: [{id: warlord, status: hidden, at: E6, actions: 1}]}

  - name: "Leaving the ship: a Sneak through the airlock is refused"
    rules: [xenohunters.move.no-sneaking-aboard, xenohunters.move.ship-is-open]
    when: {player: blue, type: sneak, character: warlord, path: [B16, B15, B14]}
    refused: xenohunters.move.no-sneaking-aboard
    not_legal:
      - {player: blue, type: sneak, character: warlord, to: B14}
      - {player: blue, type: sneak, character: warlord, to: A17}

  - name: "Leaving the ship: he sprints the same path, and then vanishes"
    rules: [xenohunters.move.ship-is-open, xenohunters.hide.vanish]
    when:
      - {player: blue, type: sprint, character: warlord, path: [B16, B15, B14]}
      - {player: blue, type: sneak, character: warlord}
    then: {characters: [{id: warlord, status: hidden, at: B14, last_seen: [B14]}]}

  - name: Nobody hides aboard, even with no enemy in sight
    rules: [xenohunters.move.ship-is-open]
    when: {player: blue, type: sneak, character: warlord}
    then: {characters: [{id: warlord, status: visible, at: A16}]}

  - name: The Alien cannot sneak into the airlock
    rules: [xenohunters.move.no-sneaking-aboard, xenohunters.board.airlock]
    given: {phase: xenos, characters: [{id: alien, at: B14}]}
    when: {player: red, type: sneak, character: alien, to: B15}
    refused: xenohunters.move.no-sneaking-aboard
    says: [airlock]

  - name: A move cannot end on an ally
    rules: [xenohunters.move.one-per-square]
    given: {characters: [{id: warlord, at: E7}, {id: armature, at: E8}]}
    when: {player: blue, type: sprint, character: warlord, to: E8}
    refused: xenohunters.move.one-per-square

  - name: A move may cross an ally in a doorway, or come back to its start
    rules: [xenohunters.move.passing, xenohunters.board.doors]
    given: {characters: [{id: warlord, at: B4}, {id: armature, at: B5}]}
    when:
      - {player: blue, type: sprint, character: warlord, path: [B5, B6]}
      - {player: blue, type: sprint, character: warlord, path: [B7, B6]}
    then: {characters: [{id: warlord, at: B6}]}

  - name: A visible enemy in a doorway bars it
    rules: [xenohunters.move.passing]
    given: {characters: [{id: warlord, at: B4}, {id: purple-1, at: B5}]}
    when: {player: blue, type: sprint, character: warlord, path: [B5, B6]}
    refused: xenohunters.move.passing

  - name: The referee finds a way round an enemy
    rules: [xenohunters.move.passing]
    given: {characters: [{id: warlord, at: A1}, {id: purple-1, at: A2}]}
    when: {player: blue, type: sprint, character: warlord, to: A3}
    events: [{type: moved, path: [B1, B2, B3, A3]}]

  - name: "Through the unseen: a hunter stops on the hidden Alien and learns nothing"
    rules: [xenohunters.move.hidden-overlap]
    given: {characters: [{id: warlord, at: E6}, {id: alien, at: E8}]}
    when: {player: blue, type: sprint, character: warlord, to: E8}
    then: {characters: [{id: warlord, status: visible, at: E8}, {id: alien, status: hidden, at: E8}]}
    result: {events: [{type: moved, path: [E7, E8]}]}

  - name: "Through the unseen: he runs across it too"
    rules: [xenohunters.move.hidden-overlap]
    given: {characters: [{id: warlord, at: E6}, {id: alien, at: E8}]}
    when: {player: blue, type: sprint, character: warlord, path: [E7, E8, E9]}
    result: {events: [{type: moved, to: E9}]}

  - name: With hidden_contact=bump he stops short, and both are revealed
    rules: [xenohunters.move.hidden-overlap]
    new: {options: {hidden_contact: bump}}
    given: {characters: [{id: warlord, status: hidden, at: E6}, {id: alien, at: E8}]}
    when: {player: blue, type: sneak, character: warlord, path: [E7, E8, E9]}
    then: {characters: [{id: warlord, status: visible, at: E7, actions: 1}, {id: alien, status: visible, at: E8}]}

  - name: A bump never leaves the mover on an ally
    rules: [xenohunters.move.hidden-overlap]
    new: {options: {hidden_contact: bump}}
    given: {characters: [{id: warlord, at: E6}, {id: armature, at: E8}, {id: alien, at: E9}]}
    when: {player: blue, type: sprint, character: warlord, path: [E7, E8, E9, E10]}
    then: {characters: [{id: warlord, at: E7}]}

  - name: Walls and Reactors cannot be entered, but a bomb can be crossed
    rules: [xenohunters.board.walkable, xenohunters.board.missions]
    given: {bombs: [J5], characters: [{id: warlord, at: J4}]}
    when: {player: blue, type: sprint, character: warlord, path: [J3]}
    refused: xenohunters.board.walkable
    not_legal:
      - {player: blue, type: sprint, character: warlord, path: [I4, H4]}
      - {player: blue, type: sprint, character: warlord, to: Z9}
    legal: [{player: blue, type: sprint, character: warlord, path: [J5, J6]}]
