version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: A Bomb goes on a Reactor next to its user, for all to see
    rules: [xenohunters.bomb.place, xenohunters.bomb.markers, xenohunters.gear.cards]
    new: {board: "001"}
    given: {characters: [{id: ironclad, at: J4, hand: [bomb, bomb]}]}
    when: {player: blue, type: use, character: ironclad, card: bomb, at: J3}
    views: [{player: red, view: {bombs: [J3]}}]
    not_legal:
      - {player: blue, type: use, character: ironclad, card: bomb, at: J2}
      - {player: blue, type: use, character: ironclad, card: bomb, at: J4}

  - name: A Bomb may go under a Spawn or on a seal, but not on a wall
    rules: [xenohunters.bomb.markers]
    given:
      seals: [{id: B5, damage: 0}]
      characters: [{id: ironclad, at: B4, hand: [bomb]}, {id: warlord, at: A4, hand: [bomb]}, {id: purple-1, at: B3}]
    when: {player: blue, type: use, character: warlord, card: bomb, at: A5}
    refused: xenohunters.bomb.markers
    legal:
      - {player: blue, type: use, character: ironclad, card: bomb, at: B3}
      - {player: blue, type: use, character: ironclad, card: bomb, at: B5}

  - name: There is no fourth bomb
    rules: [xenohunters.bomb.markers]
    given: {bombs: [A1, A2, A3], characters: [{id: ironclad, at: B4, hand: [bomb]}]}
    when: {player: blue, type: use, character: ironclad, card: bomb, at: B3}
    refused: xenohunters.bomb.markers

  - name: A Detonator destroys one bomb's room from anywhere, with all inside
    rules: [xenohunters.bomb.detonate, xenohunters.bomb.range, xenohunters.bomb.no-chain, xenohunters.gear.cards]
    given:
      bombs: [A1, C4, K12]
      eggs: [B1, DUCTS]
      seals: [{id: C1, damage: 0}]
      characters:
        - {id: ironclad, hand: [detonator]}
        - {id: alien, at: C3}
        - {id: purple-1, at: A4}
        - {id: purple-2, at: B6}
    when: {player: blue, type: use, character: ironclad, card: detonator, at: A1}
    then:
      destroyed: [armoury]
      burning: []
      bombs: [K12]
      eggs: [DUCTS]
      seals: []
      characters:
        - {id: alien, status: dead, at: null}
        - {id: purple-1, status: dead, at: null}
        - {id: purple-2, status: visible}

  - name: A Detonator needs a bomb
    rules: [xenohunters.bomb.detonate]
    given: {characters: [{id: ironclad, hand: [detonator]}]}
    when: {player: blue, type: use, character: ironclad, card: detonator, at: A1}
    refused: xenohunters.bomb.detonate

  - name: A bomb on a Reactor that is caught in a blast starts no meltdown
    rules: [xenohunters.bomb.no-chain, xenohunters.reactor.near-miss]
    given: {bombs: [J3, J4], characters: [{id: ironclad, hand: [detonator]}]}
    when:
      - {player: blue, type: use, character: ironclad, card: detonator, at: J4}
      - {player: blue, type: done}
      - {player: red, type: done}
    then: {destroyed: [reactor-hall], burning: [], bombs: []}

  - name: A bomb on a door takes both rooms and the door, and no other door
    rules: [xenohunters.bomb.on-door, xenohunters.bomb.door-survives, xenohunters.board.doors]
    given:
      bombs: [B5]
      characters:
        - {id: ironclad, hand: [detonator]}
        - {id: purple-1, at: B5}
        - {id: purple-2, at: D2}
        - {id: purple-3, at: A9}
    when: {player: blue, type: use, character: ironclad, card: detonator, at: B5}
    then:
      destroyed: [armoury, laboratory]
      characters:
        - {id: purple-1, status: dead, at: null}
        - {id: purple-2, status: visible}
        - {id: purple-3, status: dead, at: null}

  - name: Nobody enters a destroyed room
    rules: [xenohunters.bomb.no-entry]
    given: {destroyed: [armoury], characters: [{id: warlord, at: B6}]}
    when: {player: blue, type: sprint, character: warlord, path: [B5, B4]}
    refused: xenohunters.bomb.no-entry
    legal: [{player: blue, type: sprint, character: warlord, to: B5}]

  - name: "In the doorway: he survives the blast"
    rules: [xenohunters.bomb.door-survives, xenohunters.reactor.meltdown]
    given: {bombs: [J3], characters: [{id: ironclad, at: J7, hand: [detonator]}]}
    when: {player: blue, type: use, character: ironclad, card: detonator, at: J3}
    then: {destroyed: [reactor-hall], burning: [reactor-hall], characters: [{id: ironclad, status: visible, at: J7}]}

  - name: "In the doorway: he dies when that round's fire takes the next room"
    rules: [xenohunters.bomb.door-survives, xenohunters.reactor.spread, xenohunters.reactor.spread-details]
    given: {bombs: [J3], characters: [{id: ironclad, at: J7, hand: [detonator]}]}
    when:
      - {player: blue, type: use, character: ironclad, card: detonator, at: J3}
      - {player: blue, type: done}
      - {player: red, type: done}
    then:
      round: 2
      burning: [reactor-hall, workshop, stores]
      characters: [{id: ironclad, status: dead, at: null, hand: []}]
    events: [{type: died, character: ironclad, cause: fire}]

  - name: Fire crosses seals, takes a step over a ruin, and needs no Alien
    rules: [xenohunters.reactor.spread-details]
    given:
      destroyed: [reactor-hall, workshop]
      burning: [reactor-hall]
      seals: [{id: J7, damage: 0}]
      characters: [{id: alien, status: dead, at: null}]
    when: [{player: blue, type: done}, {player: red, type: done}]
    then: {destroyed: [reactor-hall, workshop, stores], burning: [reactor-hall, workshop, stores], seals: []}

  - name: The Ducts outlast the Vents of burnt rooms
    rules: [xenohunters.reactor.ducts]
    given: {destroyed: [reactor-hall], burning: [reactor-hall]}
    when: [{player: blue, type: done}, {player: red, type: done}, {player: blue, type: done}, {player: red, type: done}]
    then:
      burning: [reactor-hall, workshop, stores, armoury, concourse]
      characters: [{id: alien, status: hidden, at: DUCTS}]

  - name: They go with the Station's last room, on the third step
    rules: [xenohunters.reactor.ducts, xenohunters.reactor.spread]
    given: {destroyed: [reactor-hall], burning: [reactor-hall], characters: [{id: purple-1, at: B17}]}
    when:
      - {player: blue, type: done}
      - {player: red, type: done}
      - {player: blue, type: done}
      - {player: red, type: done}
      - {player: blue, type: done}
      - {player: red, type: done}
    then:
      eggs: []
      characters: [{id: alien, status: dead, at: null}, {id: purple-1, status: visible}, {id: warlord, status: visible}]
    events: [{type: destroyed, rooms: [laboratory, dock]}, {type: destroyed, rooms: [ducts]}]

  - name: Either Reactor of mission 004 starts the meltdown
    rules: [xenohunters.reactor.meltdown, xenohunters.board.missions]
    new: {board: "004", rolls: null, setup: {eggs: [DUCTS, DUCTS, DUCTS, DUCTS]}}
    given: {bombs: [C12, H15], characters: [{id: ironclad, hand: [detonator, detonator]}]}
    when:
      - {player: blue, type: use, character: ironclad, card: detonator, at: H15}
      - {player: blue, type: use, character: ironclad, card: detonator, at: C12}
    then: {burning: [starboard-engine, port-engine]}
