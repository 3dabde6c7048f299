version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: A dead hunter's cards go under their decks, and the Alien gains three Spawn of its colour
    rules: [xenohunters.death.hunter, xenohunters.death.new-spawn, xenohunters.death.spawn-need-eggs]
    given: {phase: xenos, characters: [{id: caduceus, at: B2, damage: 1, hand: [bomb, medkit]}, {id: alien, at: B3}]}
    when: {player: red, type: claw, character: alien, target: caduceus}
    rolls: [3]
    then:
      under: [bomb, medkit]
      characters:
        - {id: caduceus, status: dead, at: null, hand: []}
        - {id: green-1, status: unhatched, at: null, player: red}
        - {id: green-2, status: unhatched}
        - {id: green-3, status: unhatched}

  - name: Spawn granted in the Xenos' phase cannot hatch in it
    rules: [xenohunters.hatch.timing]
    given: {phase: xenos, characters: [{id: caduceus, at: B2, damage: 1}, {id: alien, at: B3}]}
    when:
      - {player: red, type: claw, character: alien, target: caduceus}
      - {player: red, type: hatch, egg: DUCTS, brood: [green-1]}
    rolls: [3]
    refused: xenohunters.hatch.timing

  - name: They can in the next
    rules: [xenohunters.hatch.timing, xenohunters.death.spawn-need-eggs]
    given: {phase: xenos, characters: [{id: caduceus, at: B2, damage: 1}, {id: alien, at: B3}]}
    when:
      - {player: red, type: claw, character: alien, target: caduceus}
      - {player: red, type: done}
      - {player: blue, type: done}
      - {player: red, type: hatch, egg: DUCTS, brood: [green-1]}
    rolls: [3]
    then: {characters: [{id: green-1, status: visible, at: DUCTS}]}

  - name: A dead hunter takes no action
    rules: [xenohunters.death.hunter]
    given: {characters: [{id: caduceus, status: dead, at: null, hand: []}]}
    when: {player: blue, type: sneak, character: caduceus}
    refused: xenohunters.death.hunter

  - name: "Half a seat: the Alien runs the Spawn while the seat has a hunter left"
    rules: [xenohunters.death.new-spawn, xenohunters.death.control]
    new: {players: [red, blue, green], setup: {hunters: [{id: armature, player: green}, {id: ironclad, player: green}]}}
    given: {bombs: [A1], characters: [{id: armature, at: A2}, {id: warlord, hand: [detonator]}]}
    when: {player: blue, type: use, character: warlord, card: detonator, at: A1}
    then:
      pending: []
      characters:
        - {id: armature, status: dead, at: null, hand: []}
        - {id: blue-1, status: unhatched, player: red}
        - {id: blue-3, status: unhatched, player: red}

  - name: "Half a seat: when its other hunter dies it is asked, and takes all six"
    rules: [xenohunters.death.control, xenohunters.death.change-sides]
    new: {players: [red, blue, green], setup: {hunters: [{id: armature, player: green}, {id: ironclad, player: green}]}}
    given:
      bombs: [A1, K12]
      characters: [{id: armature, at: A2}, {id: ironclad, at: K13}, {id: warlord, hand: [detonator, detonator]}]
    when:
      - {player: blue, type: use, character: warlord, card: detonator, at: A1}
      - {player: blue, type: use, character: warlord, card: detonator, at: K12}
      - {player: green, type: choose-side, side: xenos}
      - {player: blue, type: done}
    events:
      - {type: asked, player: green, question: side}
      - {type: chose-side, characters: [blue-1, blue-2, blue-3, orange-1, orange-2, orange-3]}
    then: {characters: [{id: blue-1, player: green}, {id: orange-3, player: green}]}
    result: {to_act: [red, green]}

  - name: A seat that went over wins with the Xenos
    rules: [xenohunters.death.change-sides]
    new: {players: [red, blue, green]}
    given:
      phase: xenos
      characters:
        - {id: warlord, status: dead, at: null, hand: []}
        - {id: armature, status: dead, at: null, hand: []}
        - {id: caduceus, status: dead, at: null, hand: []}
        - {id: ironclad, at: B2, damage: 8}
        - {id: alien, at: B3}
        - {id: green-1, status: unhatched, player: green, damage: 0, actions: 0}
    when: {player: red, type: claw, character: alien, target: ironclad}
    rolls: [3]
    result: {finished: true, winners: [red, green]}
    then: {pending: []}

  - name: A seat that declines watches, and wins with the hunters
    rules: [xenohunters.death.change-sides]
    new: {players: [red, blue, green]}
    given:
      bombs: [J3]
      characters: [{id: armature, at: J4}, {id: caduceus, at: J5}, {id: warlord, at: B18, hand: [detonator]}]
    when:
      - {player: blue, type: use, character: warlord, card: detonator, at: J3}
      - {player: green, type: choose-side, side: hunters}
      - {player: blue, type: warp, character: warlord}
    then: {characters: [{id: blue-1, player: red}]}
    result: {winners: [blue, green]}

  - name: Two seats that fall in one blast are asked in turn
    rules: [xenohunters.death.change-sides]
    new: {players: [red, blue, green, yellow, purple]}
    given: {bombs: [A1], characters: [{id: armature, at: A2}, {id: caduceus, at: A3}, {id: warlord, hand: [detonator]}]}
    when:
      - {player: blue, type: use, character: warlord, card: detonator, at: A1}
      - {player: green, type: choose-side, side: hunters}
    result: {to_act: [purple]}
