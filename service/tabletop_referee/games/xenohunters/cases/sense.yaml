version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: A Sensed hunter's square is told to all, and it stays hidden
    rules: [xenohunters.sense.locate, xenohunters.sense.decision]
    given: {phase: xenos, characters: [{id: warlord, status: hidden, at: F7}]}
    when: [{player: red, type: sense, character: alien, target: warlord}, {player: blue, type: answer}]
    events: [{type: asked, player: blue, question: sense}, {type: located, places: [F7], seen_by: null}]
    views:
      - player: red
        view: {characters: [{id: warlord, status: hidden, at: null, last_seen: [F7]}, {id: alien, actions: 2}]}

  - name: Only a hidden hunter can be Sensed
    rules: [xenohunters.sense.locate]
    given: {phase: xenos}
    when: {player: red, type: sense, character: alien, target: warlord}
    refused: xenohunters.sense.locate

  - name: "Suppressor: in a hidden Alien's sight she gives three squares, in coordinate order"
    rules: [xenohunters.sense.suppressor, xenohunters.sense.decision, xenohunters.gear.cards]
    given:
      phase: xenos
      characters: [{id: caduceus, status: hidden, at: E10, hand: [metabolic-suppressor]}, {id: alien, at: E6}]
    when:
      - {player: red, type: sense, character: alien, target: caduceus}
      - {player: blue, type: answer, decoys: [G13, C9]}
    then: {under: [metabolic-suppressor], characters: [{id: caduceus, status: hidden, at: E10, hand: [], actions: 2}]}
    events: [{type: located, places: [C9, E10, G13]}]

  - name: "Suppressor: a visible Alien with a line reveals her, and she keeps the card"
    rules: [xenohunters.sense.reveal, xenohunters.sense.decision]
    given:
      phase: xenos
      characters:
        - {id: caduceus, status: hidden, at: E10, hand: [metabolic-suppressor]}
        - {id: alien, status: visible, at: E6}
    when: {player: red, type: sense, character: alien, target: caduceus}
    then: {pending: [], characters: [{id: caduceus, status: visible, at: E10, hand: [metabolic-suppressor]}]}

  - name: A visible Alien without a line reveals nobody
    rules: [xenohunters.sense.reveal]
    given: {phase: xenos, characters: [{id: caduceus, status: hidden, at: A1}, {id: alien, status: visible, at: E6}]}
    when: {player: red, type: sense, character: alien, target: caduceus}
    then: {pending: [{player: blue, type: sense}], characters: [{id: caduceus, status: hidden}]}

  - name: Decoys need the card
    rules: [xenohunters.sense.suppressor]
    given: {phase: xenos, characters: [{id: caduceus, status: hidden, at: E10}]}
    when:
      - {player: red, type: sense, character: alien, target: caduceus}
      - {player: blue, type: answer, decoys: [E9, E11]}
    refused: xenohunters.sense.suppressor

  - name: The Suppressor cannot be used at any other time
    rules: [xenohunters.sense.suppressor]
    given: {characters: [{id: caduceus, hand: [metabolic-suppressor]}]}
    when: {player: blue, type: use, character: caduceus, card: metabolic-suppressor}
    refused: xenohunters.sense.suppressor

  - name: A decoy is another walkable Station square within 3
    rules: [xenohunters.sense.decoys]
    given: {phase: xenos, characters: [{id: caduceus, status: hidden, at: B13, hand: [metabolic-suppressor]}]}
    when:
      - {player: red, type: sense, character: alien, target: caduceus}
      - {player: blue, type: answer, decoys: [B12, B9]}
    refused: xenohunters.sense.decoys
    legal: [{player: blue, type: answer, decoys: [B10, E14]}, {player: blue, type: answer}]
    not_legal:
      - {player: blue, type: answer, decoys: [B12, B12]}
      - {player: blue, type: answer, decoys: [B12, B13]}
      - {player: blue, type: answer, decoys: [B12, A10]}
      - {player: blue, type: answer, decoys: [B12, B16]}
      - {player: blue, type: answer, decoys: [B12, DUCTS]}
      - {player: blue, type: answer, decoys: [B12]}

  - name: In the Ducts the decoys are any two Vents
    rules: [xenohunters.sense.decoys]
    given: {phase: xenos, characters: [{id: caduceus, status: hidden, at: DUCTS, hand: [metabolic-suppressor]}]}
    when:
      - {player: red, type: sense, character: alien, target: caduceus}
      - {player: blue, type: answer, decoys: [K6, A6]}
    events: [{type: located, places: [A6, K6, DUCTS]}]

  - name: On a Vent square the Ducts may be a decoy
    rules: [xenohunters.sense.decoys]
    given: {phase: xenos, characters: [{id: caduceus, status: hidden, at: A6, hand: [metabolic-suppressor]}]}
    when:
      - {player: red, type: sense, character: alien, target: caduceus}
      - {player: blue, type: answer, decoys: [DUCTS, A7]}
    events: [{type: located, places: [A6, A7, DUCTS]}]
