version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: The Xenos follow the hunters, and then a new round restores all actions
    rules: [xenohunters.turn.phases, xenohunters.turn.done]
    when:
      - {player: blue, type: sprint, character: warlord, to: B14}
      - {player: blue, type: done}
      - {player: red, type: vent, character: purple-1, to: A6}
      - {player: red, type: done}
    then:
      round: 2
      phase: hunters
      characters: [{id: warlord, actions: 2}, {id: armature, actions: 2}, {id: purple-1, actions: 2}]
    events: [{type: phase-began, round: 1, phase: xenos}, {type: phase-began, round: 2, phase: hunters}]

  - name: Xenos cannot act in the hunters' phase
    rules: [xenohunters.turn.phases]
    when: {player: red, type: vent, character: alien, to: A6}
    refused: xenohunters.turn.phases

  - name: Hunters alternate freely
    rules: [xenohunters.turn.interleave]
    when:
      - {player: blue, type: sprint, character: armature, to: B14}
      - {player: blue, type: sprint, character: warlord, to: A14}
      - {player: blue, type: sprint, character: warlord, to: A12}
      - {player: blue, type: sprint, character: armature, to: B12}
    then: {characters: [{id: armature, at: B12, actions: 0}, {id: warlord, at: A12, actions: 0}]}

  - name: A hunter has no third action
    rules: [xenohunters.turn.budget]
    when:
      - {player: blue, type: sprint, character: warlord, to: B14}
      - {player: blue, type: sprint, character: warlord, to: B13}
      - {player: blue, type: sprint, character: warlord, to: B12}
    refused: xenohunters.turn.budget

  - name: The Alien has three actions, and a Spawn two
    rules: [xenohunters.turn.budget, xenohunters.turn.interleave]
    given: {phase: xenos}
    when:
      - {player: red, type: sneak, character: alien}
      - {player: red, type: vent, character: purple-1, to: A6}
      - {player: red, type: sneak, character: alien}
      - {player: red, type: scuttle, character: purple-1, to: A7}
      - {player: red, type: sneak, character: alien}
    not_legal: [{player: red, type: sneak, character: alien}, {player: red, type: scuttle, character: purple-1, to: A8}]
    legal: [{player: red, type: vent, character: purple-2, to: A6}]

  - name: A Spawn has none of the Alien's own actions
    rules: [xenohunters.turn.own-actions, xenohunters.move.scuttle]
    given: {phase: xenos, characters: [{id: purple-1, at: A2}, {id: warlord, status: hidden, at: A3}]}
    when: {player: red, type: sneak, character: purple-1, to: B2}
    refused: xenohunters.turn.own-actions
    not_legal:
      - {player: red, type: sprint, character: purple-1, to: B2}
      - {player: red, type: claw, character: purple-1, at: A3}
      - {player: red, type: sense, character: purple-1, target: warlord}
      - {player: red, type: lay, character: purple-1, at: B2}
      - {player: red, type: bite, character: alien, at: DUCTS}
      - {player: red, type: scuttle, character: alien}

  - name: A hunter has none of the Xenos' actions
    rules: [xenohunters.turn.own-actions]
    given: {characters: [{id: warlord, at: A2}]}
    when: {player: blue, type: claw, character: warlord, at: A3}
    refused: xenohunters.turn.own-actions
    not_legal:
      - {player: blue, type: lay, character: warlord, at: A3}
      - {player: blue, type: scuttle, character: warlord, to: A3}
      - {player: blue, type: hatch, egg: DUCTS, brood: [warlord]}

  - name: A phase waits for every seat of the side
    rules: [xenohunters.turn.done]
    new: {players: [red, blue, green]}
    when: [{player: blue, type: done}, {player: blue, type: sprint, character: warlord, to: B14}]
    refused: xenohunters.turn.done
    then: {phase: hunters}
    result: {to_act: [green]}

  - name: Spending every action does not end a phase
    rules: [xenohunters.turn.done]
    given:
      characters:
        - {id: warlord, actions: 1}
        - {id: armature, actions: 0}
        - {id: ironclad, actions: 0}
        - {id: caduceus, actions: 0}
    when: {player: blue, type: sprint, character: warlord, to: B14}
    result: {to_act: [blue]}

  - name: A seat gives no orders to an ally's hunter
    rules: [xenohunters.turn.control]
    new: {players: [red, blue, green]}
    when: {player: blue, type: sprint, character: armature, to: B14}
    refused: xenohunters.turn.control

  - name: A pending decision holds up everything else
    rules: [xenohunters.turn.control]
    given: {phase: xenos, characters: [{id: warlord, status: hidden, at: A1}]}
    when:
      - {player: red, type: sense, character: alien, target: warlord}
      - {player: red, type: vent, character: purple-1, to: A6}
    refused: xenohunters.turn.control
    not_legal: [{player: red, type: done}, {player: red, type: answer}]
    result: {to_act: [blue]}
