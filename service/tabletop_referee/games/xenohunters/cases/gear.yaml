version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: A hunter rummages in its own colour without a die
    rules: [xenohunters.rummage.draw]
    given: {characters: [{id: ironclad, status: hidden, at: I8}]}
    when: {player: blue, type: rummage, character: ironclad}
    rolls: [bomb]
    then: {characters: [{id: ironclad, status: hidden, hand: [bomb, cutting-torch], actions: 1}]}

  - name: There is nothing to rummage in off an icon
    rules: [xenohunters.rummage.draw]
    given: {characters: [{id: ironclad, at: I9}]}
    when: {player: blue, type: rummage, character: ironclad}
    refused: xenohunters.rummage.draw

  - name: In another colour a 3 is quiet and a 2 reveals, and both cards are kept
    rules: [xenohunters.rummage.noise, xenohunters.rummage.limits]
    given: {characters: [{id: warlord, status: hidden, at: I8}]}
    when: [{player: blue, type: rummage, character: warlord}, {player: blue, type: rummage, character: warlord}]
    rolls: [bomb, 3, detonator, 2]
    then: {characters: [{id: warlord, status: visible, hand: [pulse-rifle, bomb, detonator]}]}
    events: [{type: listened, heard: false}, {type: listened, heard: true}, {type: revealed}]

  - name: Arriving on an icon draws nothing
    rules: [xenohunters.rummage.limits]
    given: {characters: [{id: ironclad, at: I9}]}
    when: {player: blue, type: sprint, character: ironclad, to: I8}
    then: {characters: [{id: ironclad, hand: [cutting-torch]}]}

  - name: An empty deck is refused
    rules: [xenohunters.rummage.limits]
    given:
      characters:
        - {id: ironclad, hand: [bomb, bomb, bomb, detonator, detonator, detonator]}
        - {id: warlord, hand: [hydraulic-seal, hydraulic-seal, hydraulic-seal, hydraulic-seal]}
        - {id: armature, at: I8, hand: [cutting-torch, cutting-torch]}
    when: {player: blue, type: rummage, character: armature}
    refused: xenohunters.rummage.limits

  - name: A full hand cannot rummage
    rules: [xenohunters.gear.carry, xenohunters.rummage.limits]
    given: {characters: [{id: armature, at: I8, hand: [bomb, bomb, detonator, detonator]}]}
    when: {player: blue, type: rummage, character: armature}
    refused: xenohunters.gear.carry

  - name: Xenos neither rummage nor use, give or receive cards
    rules: [xenohunters.gear.no-xenos]
    given: {phase: xenos, bombs: [I9], characters: [{id: alien, at: I8}]}
    when: {player: red, type: rummage, character: alien}
    refused: xenohunters.gear.no-xenos
    not_legal:
      - {player: red, type: use, character: alien, card: detonator, at: I9}
      - {player: red, type: drop, character: alien, card: bomb}
      - {player: red, type: give, character: alien, to: purple-1, cards: [bomb]}

  - name: A card costs an action and goes under its deck
    rules: [xenohunters.gear.use, xenohunters.gear.recycle]
    given: {characters: [{id: warlord, at: B2}, {id: purple-1, at: B8}]}
    when: {player: blue, type: use, character: warlord, card: pulse-rifle, target: purple-1}
    rolls: [1]
    then: {under: [pulse-rifle], characters: [{id: warlord, hand: [], actions: 1}]}
    views: [{view: {decks: [{id: military, size: 12}]}}]

  - name: A card that is not in the hand cannot be used
    rules: [xenohunters.gear.use]
    when: {player: blue, type: use, character: warlord, card: railgun, at: B17}
    refused: xenohunters.gear.use

  - name: A card refuses a field that it has no use for
    rules: [xenohunters.gear.use, xenohunters.gear.cards]
    when: {player: blue, type: use, character: caduceus, card: medkit, at: B17}
    refused: xenohunters.gear.cards

  - name: A Sneaky card keeps its user hidden, and a Loud one does not
    rules: [xenohunters.gear.noise]
    given: {characters: [{id: caduceus, status: hidden, at: A1}, {id: ironclad, status: hidden, at: B3, hand: [bomb]}]}
    when:
      - {player: blue, type: use, character: caduceus, card: medkit}
      - {player: blue, type: use, character: ironclad, card: bomb, at: B4}
    then: {characters: [{id: caduceus, status: hidden}, {id: ironclad, status: visible, at: B3}]}

  - name: A card put under is not among those on top
    rules: [xenohunters.gear.recycle]
    given: {under: [bomb, bomb, bomb], characters: [{id: ironclad, at: I8}]}
    when: {player: blue, type: rummage, character: ironclad}
    rolls: [detonator]
    result: {rolls: [{sides: 8}]}

  - name: When the cards on top run out, those put under come up in order
    rules: [xenohunters.gear.recycle]
    given:
      under:
        - medkit
        - detonator
        - bomb
        - bomb
        - bomb
        - detonator
        - detonator
        - hydraulic-seal
        - hydraulic-seal
        - hydraulic-seal
        - hydraulic-seal
        - cutting-torch
      characters: [{id: ironclad, at: I8}]
    when: {player: blue, type: rummage, character: ironclad}
    then: {characters: [{id: ironclad, hand: [detonator, cutting-torch]}]}

  - name: Dropping a card is free, even with no action left
    rules: [xenohunters.gear.drop]
    given: {characters: [{id: warlord, actions: 0}]}
    when: {player: blue, type: drop, character: warlord, card: pulse-rifle}
    then: {under: [pulse-rifle], characters: [{id: warlord, hand: []}]}

  - name: Nothing is dropped in the Xenos' phase
    rules: [xenohunters.gear.drop]
    given: {phase: xenos}
    when: {player: blue, type: drop, character: warlord, card: pulse-rifle}
    refused: xenohunters.turn.phases

  - name: Visible neighbours hand over cards for free
    rules: [xenohunters.gear.give]
    given: {characters: [{id: warlord, at: B2, hand: [pulse-rifle, railgun]}, {id: armature, at: B3}]}
    when: {player: blue, type: give, character: warlord, to: armature, cards: [railgun, pulse-rifle]}
    then:
      characters:
        - {id: warlord, hand: [], actions: 2}
        - {id: armature, hand: [pulse-rifle, railgun, motion-tracker], actions: 2}

  - name: A hidden hunter gives on its own square, and not to the next
    rules: [xenohunters.gear.give, xenohunters.gear.give-details]
    given:
      characters:
        - {id: warlord, status: hidden, at: B2}
        - {id: armature, at: B3}
        - {id: ironclad, status: hidden, at: B2}
    when: {player: blue, type: give, character: warlord, to: armature, cards: [pulse-rifle]}
    refused: xenohunters.gear.give-details
    legal: [{player: blue, type: give, character: warlord, to: ironclad, cards: [pulse-rifle]}]

  - name: A card cannot go back and forth for ever
    rules: [xenohunters.gear.give-details]
    given: {characters: [{id: warlord, at: B2}, {id: armature, at: B3}]}
    when:
      - {player: blue, type: give, character: warlord, to: armature, cards: [pulse-rifle]}
      - {player: blue, type: give, character: armature, to: warlord, cards: [pulse-rifle]}
      - {player: blue, type: give, character: warlord, to: armature, cards: [pulse-rifle]}
    refused: xenohunters.gear.give-details

  - name: A paid action opens the way to another gift
    rules: [xenohunters.gear.give-details]
    given: {characters: [{id: warlord, at: B2, hand: [pulse-rifle, railgun]}, {id: armature, at: B3}]}
    when:
      - {player: blue, type: give, character: warlord, to: armature, cards: [pulse-rifle]}
      - {player: blue, type: sprint, character: ironclad, to: B14}
    legal: [{player: blue, type: give, character: warlord, to: armature, cards: [railgun]}]

  - name: "Gift on the run: the card changes hands, and both stay hidden"
    rules: [xenohunters.gear.give-in-passing]
    given:
      characters:
        - {id: caduceus, status: hidden, at: A3, hand: [medkit, medkit, medkit]}
        - {id: ironclad, status: hidden, at: A2, hand: [bomb, detonator]}
    when: {player: blue, type: sneak, character: ironclad, path: [A3, A4], gifts: [{to: caduceus, cards: [bomb]}]}
    then:
      characters:
        - {id: caduceus, status: hidden, hand: [bomb, medkit, medkit, medkit]}
        - {id: ironclad, status: hidden, at: A4, hand: [detonator], actions: 1}

  - name: "Gift on the run: two cards are refused wherever she is"
    rules: [xenohunters.gear.give-in-passing, xenohunters.gear.carry]
    given:
      characters:
        - {id: caduceus, status: hidden, at: K12, hand: [medkit, medkit, medkit]}
        - {id: ironclad, status: hidden, at: A2, hand: [bomb, detonator]}
    when:
      player: blue
      type: sneak
      character: ironclad
      path: [A3, A4]
      gifts: [{to: caduceus, cards: [bomb, detonator]}]
    refused: xenohunters.gear.carry

  - name: A gift is skipped if the two never meet
    rules: [xenohunters.gear.give-in-passing]
    given: {characters: [{id: caduceus, status: hidden, at: B3}, {id: ironclad, status: hidden, at: A2}]}
    when:
      player: blue
      type: sneak
      character: ironclad
      path: [A3, A4]
      gifts: [{to: caduceus, cards: [cutting-torch]}]
    then: {characters: [{id: ironclad, at: A4, hand: [cutting-torch]}]}

  - name: A visible runner gives to a visible ally from the next square
    rules: [xenohunters.gear.give-in-passing, xenohunters.gear.give]
    given: {characters: [{id: caduceus, at: B3}, {id: ironclad, at: A2}]}
    when:
      player: blue
      type: sprint
      character: ironclad
      path: [A3, A4]
      gifts: [{to: caduceus, cards: [cutting-torch]}]
    then: {characters: [{id: ironclad, hand: []}]}

  - name: Hunters who come to share a square are told, and nobody else is
    rules: [xenohunters.gear.give-in-passing]
    new: {players: [red, blue, green]}
    given: {characters: [{id: caduceus, status: hidden, at: A3}, {id: ironclad, status: hidden, at: A2}]}
    when: {player: blue, type: sneak, character: ironclad, to: A3}
    events: [{type: met, at: A3, seen_by: [blue, green]}]
    views:
      - {player: blue, view: {characters: [{id: caduceus, at: A3, hand: null}]}}
      - {player: red, view: {characters: [{id: caduceus, at: null}]}}
