version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: A sealed door cannot be entered
    rules: [xenohunters.seal.place, xenohunters.gear.cards, xenohunters.board.doors]
    given: {characters: [{id: ironclad, at: B11, hand: [hydraulic-seal]}]}
    when:
      - {player: blue, type: use, character: ironclad, card: hydraulic-seal, at: B10}
      - {player: blue, type: sprint, character: ironclad, path: [B10]}
    refused: xenohunters.seal.place

  - name: The airlock can be sealed
    rules: [xenohunters.seal.place, xenohunters.board.airlock]
    given: {characters: [{id: ironclad, at: B16, hand: [hydraulic-seal]}]}
    when: {player: blue, type: use, character: ironclad, card: hydraulic-seal, at: B15}
    then: {seals: [{id: B15, damage: 0}]}

  - name: A Seal goes only on a door or Vent, and only next to its user
    rules: [xenohunters.seal.place]
    given: {characters: [{id: ironclad, at: B11, hand: [hydraulic-seal]}]}
    when: {player: blue, type: use, character: ironclad, card: hydraulic-seal, at: B12}
    refused: xenohunters.seal.place
    not_legal: [{player: blue, type: use, character: ironclad, card: hydraulic-seal, at: B5}]

  - name: Nobody comes out of a sealed Vent
    rules: [xenohunters.seal.cancelled, xenohunters.seal.place]
    given: {characters: [{id: ironclad, at: A7, hand: [hydraulic-seal]}]}
    when:
      - {player: blue, type: use, character: ironclad, card: hydraulic-seal, at: A6}
      - {player: blue, type: done}
      - {player: red, type: vent, character: alien, to: A6}
    refused: xenohunters.seal.cancelled

  - name: "Sealing an occupied door: he keeps the card, the action and his cover"
    rules: [xenohunters.seal.occupied, xenohunters.seal.cancelled]
    given: {characters: [{id: alien, at: B10}, {id: ironclad, status: hidden, at: B11, hand: [hydraulic-seal]}]}
    when: {player: blue, type: use, character: ironclad, card: hydraulic-seal, at: B10}
    then:
      seals: []
      characters:
        - {id: alien, status: visible, at: B10}
        - {id: ironclad, status: hidden, hand: [hydraulic-seal], actions: 2}

  - name: A door with a visible character on it is a plain refusal
    rules: [xenohunters.seal.cancelled]
    given: {characters: [{id: purple-1, at: B10}, {id: ironclad, at: B11, hand: [hydraulic-seal]}]}
    when: {player: blue, type: use, character: ironclad, card: hydraulic-seal, at: B10}
    refused: xenohunters.seal.cancelled

  - name: A seal stands at 5 damage
    rules: [xenohunters.seal.health, xenohunters.combat.targets]
    given: {phase: xenos, seals: [{id: B10, damage: 2}], characters: [{id: alien, at: B9}]}
    when: {player: red, type: claw, character: alien, at: B10}
    rolls: [3]
    then: {seals: [{id: B10, damage: 5}]}

  - name: It falls at 6
    rules: [xenohunters.seal.health]
    given: {phase: xenos, seals: [{id: B10, damage: 0}], characters: [{id: alien, at: B9}]}
    when:
      - {player: red, type: claw, character: alien, at: B10}
      - {player: red, type: claw, character: alien, at: B10, target: seal}
      - {player: red, type: sprint, character: alien, path: [B10, B11]}
    rolls: [3, 3]
    then: {seals: [], characters: [{id: alien, at: B11}]}

  - name: There is no thirteenth seal
    rules: [xenohunters.bomb.markers]
    given:
      seals:
        - {id: B5, damage: 0}
        - {id: D2, damage: 0}
        - {id: D8, damage: 0}
        - {id: D12, damage: 0}
        - {id: F5, damage: 0}
        - {id: H2, damage: 0}
        - {id: H12, damage: 0}
        - {id: J7, damage: 0}
        - {id: A6, damage: 0}
        - {id: C1, damage: 0}
        - {id: E6, damage: 0}
        - {id: G4, damage: 0}
      characters: [{id: ironclad, at: B11, hand: [hydraulic-seal]}]
    when: {player: blue, type: use, character: ironclad, card: hydraulic-seal, at: B10}
    refused: xenohunters.bomb.markers
