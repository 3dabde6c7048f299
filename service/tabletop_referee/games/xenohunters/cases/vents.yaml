version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: A Spawn comes out on any Vent, and goes back in
    rules: [xenohunters.vent.use]
    given: {phase: xenos}
    when:
      - {player: red, type: vent, character: purple-1, to: K6}
      - {player: red, type: vent, character: purple-1, to: DUCTS}
    then: {characters: [{id: purple-1, status: visible, at: DUCTS, actions: 0}]}

  - name: The Ducts are reached only from a Vent square, and left only for one
    rules: [xenohunters.vent.use, xenohunters.vent.ducts]
    given: {phase: xenos, characters: [{id: purple-1, at: A7}, {id: purple-3, at: A6}]}
    when: {player: red, type: vent, character: purple-1, to: DUCTS}
    refused: xenohunters.vent.use
    not_legal:
      - {player: red, type: vent, character: purple-2, to: A8}
      - {player: red, type: vent, character: purple-3, to: K6}
      - {player: red, type: scuttle, character: purple-3, to: DUCTS}
      - {player: red, type: scuttle, character: purple-2, to: K6}

  - name: A hunter cannot enter a Vent unaided
    rules: [xenohunters.vent.no-hunters]
    given: {characters: [{id: warlord, at: A6}]}
    when: {player: blue, type: vent, character: warlord, to: DUCTS}
    refused: xenohunters.vent.no-hunters

  - name: In the Ducts everything is adjacent, and nothing outside is in sight
    rules: [xenohunters.vent.ducts]
    given: {characters: [{id: warlord, at: DUCTS}, {id: purple-1, at: A6}]}
    legal:
      - {player: blue, type: strike, character: warlord, target: purple-2}
      - {player: blue, type: strike, character: warlord, at: DUCTS, target: egg}
      - {player: blue, type: use, character: warlord, card: pulse-rifle, target: purple-3}
    not_legal:
      - {player: blue, type: strike, character: warlord, target: purple-1}
      - {player: blue, type: use, character: warlord, card: pulse-rifle, target: purple-1}

  - name: Entering the Ducts hides the Alien, and leaving does not reveal it
    rules: [xenohunters.vent.visibility]
    given: {phase: xenos, characters: [{id: alien, status: visible, at: A6}, {id: warlord, at: A7}]}
    when: [{player: red, type: vent, character: alien, to: DUCTS}, {player: red, type: vent, character: alien, to: A6}]
    then: {characters: [{id: alien, status: hidden, at: A6, last_seen: [DUCTS]}]}

  - name: A visible hunter in the Ducts keeps the Alien in view
    rules: [xenohunters.vent.visibility]
    given: {phase: xenos, characters: [{id: alien, status: visible, at: A6}, {id: warlord, at: DUCTS}]}
    when: {player: red, type: vent, character: alien, to: DUCTS}
    then: {characters: [{id: alien, status: visible, at: DUCTS}]}

  - name: Nobody comes out on an occupied Vent
    rules: [xenohunters.vent.visibility]
    given: {phase: xenos, characters: [{id: warlord, at: A6}]}
    when: {player: red, type: vent, character: alien, to: A6}
    refused: xenohunters.vent.visibility

  - name: Medical Jelly takes a hunter in, once
    rules: [xenohunters.jelly.enter, xenohunters.gear.cards]
    new: {options: {starting_spawn: none}}
    given: {characters: [{id: caduceus, at: A6, hand: [medical-jelly]}]}
    when: {player: blue, type: use, character: caduceus, card: medical-jelly}
    then: {characters: [{id: caduceus, status: hidden, at: DUCTS, hand: []}]}

  - name: Medical Jelly needs a Vent square
    rules: [xenohunters.jelly.enter]
    given: {characters: [{id: caduceus, at: A7, hand: [medical-jelly]}]}
    when: {player: blue, type: use, character: caduceus, card: medical-jelly}
    refused: xenohunters.jelly.enter

  - name: A hunter stays a round in the Ducts, heals there, and leaves by another Vent for good
    rules: [xenohunters.jelly.exit]
    given: {characters: [{id: caduceus, status: hidden, at: DUCTS, damage: 2}]}
    when:
      - {player: blue, type: use, character: caduceus, card: medkit}
      - {player: blue, type: done}
      - {player: red, type: done}
      - {player: blue, type: vent, character: caduceus, to: K6}
    then: {characters: [{id: caduceus, status: hidden, at: K6, damage: 0, actions: 1}]}
    not_legal: [{player: blue, type: vent, character: caduceus, to: DUCTS}]

  - name: From the Ducts a Seal reaches any Vent, but no door
    rules: [xenohunters.jelly.cards-in-ducts]
    given: {characters: [{id: ironclad, status: hidden, at: DUCTS, hand: [hydraulic-seal, hydraulic-seal]}]}
    when: {player: blue, type: use, character: ironclad, card: hydraulic-seal, at: K6}
    then: {seals: [{id: K6, damage: 0}]}
    not_legal: [{player: blue, type: use, character: ironclad, card: hydraulic-seal, at: B5}]

  - name: A bomb in the Ducts destroys them like a room
    rules: [xenohunters.jelly.cards-in-ducts]
    given:
      characters: [{id: ironclad, at: DUCTS, hand: [bomb]}, {id: warlord, hand: [detonator]}, {id: alien, at: A6}]
    when:
      - {player: blue, type: use, character: ironclad, card: bomb, at: DUCTS}
      - {player: blue, type: vent, character: ironclad, to: K6}
      - {player: blue, type: use, character: warlord, card: detonator, at: DUCTS}
      - {player: blue, type: done}
    then:
      destroyed: [ducts]
      eggs: []
      characters: [{id: purple-1, status: dead, at: null}, {id: alien, status: hidden}, {id: ironclad, at: K6}]
    not_legal: [{player: red, type: vent, character: alien, to: DUCTS}]

  - name: From the Ducts a Teleporter is in range of whatever a Vent is
    rules: [xenohunters.jelly.cards-in-ducts]
    given: {round: 2, characters: [{id: armature, at: DUCTS, hand: [teleporter]}]}
    when: {player: blue, type: use, character: armature, card: teleporter, at: J4}
    then: {characters: [{id: armature, status: visible, at: J4}]}
