version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: "All four warp away from a meltdown: Gold"
    rules: [xenohunters.warp.launch, xenohunters.end.escape, xenohunters.medal.levels]
    given: {destroyed: [reactor-hall], burning: [reactor-hall], characters: [{id: warlord, at: B18}]}
    when: {player: blue, type: warp, character: warlord}
    then:
      outcome:
        winner: hunters
        ending: escape
        medal: gold
        extermination: false
        escaped: [warlord, armature, ironclad, caduceus]
    result: {finished: true, winners: [blue]}

  - name: "One left in the airlock is not aboard, and dies: Silver"
    rules: [xenohunters.board.airlock, xenohunters.end.escape, xenohunters.medal.levels, xenohunters.medal.award]
    given:
      destroyed: [reactor-hall]
      burning: [reactor-hall]
      characters: [{id: warlord, at: B18}, {id: ironclad, at: B15}]
    when: {player: blue, type: warp, character: warlord}
    then:
      outcome: {medal: silver, escaped: [warlord, armature, caduceus]}
      characters: [{id: ironclad, status: dead, at: null, hand: []}]

  - name: Warp needs the console
    rules: [xenohunters.warp.launch]
    when: {player: blue, type: warp, character: warlord}
    refused: xenohunters.warp.launch

  - name: Mission 004 has no Warp
    rules: [xenohunters.warp.final-mission]
    new: {board: "004", rolls: null, setup: {eggs: [DUCTS, DUCTS, DUCTS, DUCTS]}}
    when: {player: blue, type: warp, character: warlord}
    refused: xenohunters.warp.final-mission

  - name: A Spawn aboard wins for the Xenos, and there is no medal
    rules: [xenohunters.end.stowaway, xenohunters.medal.award]
    given:
      destroyed: [reactor-hall]
      burning: [reactor-hall]
      characters: [{id: warlord, at: B18}, {id: purple-1, at: B16}]
    when: {player: blue, type: warp, character: warlord}
    then: {outcome: {winner: xenos, ending: stowaway, medal: null}}
    result: {winners: [red]}

  - name: A Spawn in the airlock is no stowaway
    rules: [xenohunters.end.stowaway, xenohunters.board.airlock]
    given:
      destroyed: [reactor-hall]
      burning: [reactor-hall]
      characters: [{id: warlord, at: B18}, {id: purple-1, at: B15}]
    when: {player: blue, type: warp, character: warlord}
    result: {winners: [blue]}

  - name: A Warp with no meltdown wins for the Xenos, stowaway or not, and kills nobody
    rules: [xenohunters.end.escape]
    given: {characters: [{id: warlord, at: B18}, {id: purple-1, at: B16}, {id: ironclad, at: A1}]}
    when: {player: blue, type: warp, character: warlord}
    then: {outcome: {winner: xenos, ending: retreat}, characters: [{id: ironclad, status: visible}]}
    result: {finished: true, winners: [red]}

  - name: With warp_without_meltdown=no-winner it is a draw
    rules: [xenohunters.end.escape]
    new: {options: {warp_without_meltdown: no-winner}}
    given: {characters: [{id: warlord, at: B18}]}
    when: {player: blue, type: warp, character: warlord}
    result: {finished: true, winners: []}

  - name: Killing the last Xeno with no egg left is Extermination, but no medal without the meltdown
    rules: [xenohunters.end.xenos-dead, xenohunters.medal.extermination, xenohunters.medal.levels]
    new: {options: {starting_spawn: none}}
    given: {eggs: [], characters: [{id: warlord, at: B2}, {id: alien, status: visible, at: B3, damage: 7}]}
    when: {player: blue, type: strike, character: warlord, target: alien}
    rolls: [2]
    then: {outcome: {winner: hunters, ending: xenos-dead, extermination: true, medal: null}}

  - name: With an egg left the game goes on, until that is destroyed too
    rules: [xenohunters.end.eggs-count]
    new: {options: {starting_spawn: none}}
    given: {eggs: [B1], characters: [{id: warlord, at: B2}, {id: alien, status: visible, at: B3, damage: 7}]}
    when:
      - {player: blue, type: strike, character: warlord, target: alien}
      - {player: blue, type: strike, character: warlord, at: B1}
    rolls: [2, 2]
    result: {winners: [blue]}

  - name: Xenos that die out in a meltdown leave Bronze and Extermination
    rules: [xenohunters.medal.award, xenohunters.medal.extermination]
    new: {options: {starting_spawn: none}}
    given: {eggs: [], bombs: [J3], characters: [{id: warlord, hand: [detonator]}, {id: alien, at: J4}]}
    when: {player: blue, type: use, character: warlord, card: detonator, at: J3}
    then: {outcome: {medal: bronze, extermination: true}}

  - name: "Last hunter: she blows the Reactor from inside its room, for Bronze"
    rules: [xenohunters.end.sacrifice, xenohunters.bomb.range, xenohunters.medal.levels]
    given:
      bombs: [J3]
      characters:
        - {id: warlord, status: dead, at: null, hand: []}
        - {id: ironclad, status: dead, at: null, hand: []}
        - {id: caduceus, status: dead, at: null, hand: []}
        - {id: armature, at: J5, hand: [detonator]}
    when: {player: blue, type: use, character: armature, card: detonator, at: J3}
    then: {outcome: {winner: hunters, ending: sacrifice, medal: bronze, extermination: false}}

  - name: "Last hunter: with an ordinary bomb the Xenos win"
    rules: [xenohunters.end.hunters-dead]
    given:
      bombs: [J4]
      characters:
        - {id: warlord, status: dead, at: null, hand: []}
        - {id: ironclad, status: dead, at: null, hand: []}
        - {id: caduceus, status: dead, at: null, hand: []}
        - {id: armature, at: J5, hand: [detonator]}
    when: {player: blue, type: use, character: armature, card: detonator, at: J4}
    then: {outcome: {winner: xenos, ending: hunters-dead}}

  - name: With last_hunter_dies_in_meltdown=xenos-win her sacrifice is in vain
    rules: [xenohunters.end.sacrifice]
    new: {options: {last_hunter_dies_in_meltdown: xenos-win}}
    given:
      bombs: [J3]
      characters:
        - {id: warlord, status: dead, at: null, hand: []}
        - {id: ironclad, status: dead, at: null, hand: []}
        - {id: caduceus, status: dead, at: null, hand: []}
        - {id: armature, at: J5, hand: [detonator]}
    when: {player: blue, type: use, character: armature, card: detonator, at: J3}
    result: {winners: [red]}

  - name: The Starship burns on the fourth step, and the hunters still win Bronze
    rules: [xenohunters.end.sacrifice, xenohunters.reactor.spread]
    given: {destroyed: [reactor-hall], burning: [reactor-hall], characters: [{id: purple-1, at: B17}]}
    when:
      - {player: blue, type: done}
      - {player: red, type: done}
      - {player: blue, type: done}
      - {player: red, type: done}
      - {player: blue, type: done}
      - {player: red, type: done}
      - {player: blue, type: done}
      - {player: red, type: done}
    then: {round: 4, outcome: {winner: hunters, medal: bronze}}

  - name: One blast that kills both sides wins for the hunters, without Extermination
    rules: [xenohunters.end.simultaneous, xenohunters.medal.extermination]
    new: {options: {starting_spawn: none}}
    given:
      eggs: [A4]
      bombs: [A1]
      characters:
        - {id: warlord, status: dead, at: null, hand: []}
        - {id: ironclad, status: dead, at: null, hand: []}
        - {id: caduceus, status: dead, at: null, hand: []}
        - {id: armature, at: A2, hand: [detonator]}
        - {id: alien, at: A3}
    when: {player: blue, type: use, character: armature, card: detonator, at: A1}
    then: {outcome: {winner: hunters, ending: all-dead, extermination: false, medal: null}}
    not_legal: [{player: red, type: done}]

  - name: The Xenos win if the Reactor outlasts round 40
    rules: [xenohunters.end.round-limit]
    given: {round: 40}
    when: [{player: blue, type: done}, {player: red, type: done}]
    result: {finished: true, winners: [red], ending: round-limit}

  - name: A meltdown runs past the limit
    rules: [xenohunters.end.round-limit]
    given: {round: 40, destroyed: [reactor-hall], burning: [reactor-hall]}
    when: [{player: blue, type: done}, {player: red, type: done}]
    then: {round: 41, outcome: null}

  - name: With round_limit=0 there is no last round
    rules: [xenohunters.end.round-limit]
    new: {options: {round_limit: 0}}
    given: {round: 40}
    when: [{player: blue, type: done}, {player: red, type: done}]
    then: {round: 41, outcome: null}

  - name: On 002 one hunter escaping is only Bronze
    rules: [xenohunters.medal.other-missions]
    new: {board: "002", rolls: null, setup: {eggs: [DUCTS, DUCTS]}}
    given:
      destroyed: [hub]
      burning: [hub]
      characters: [{id: warlord, at: F1}, {id: armature, at: A5}, {id: ironclad, at: A6}, {id: caduceus, at: A7}]
    when: {player: blue, type: warp, character: warlord}
    then: {outcome: {medal: bronze}}

  - name: On 002 two are Silver
    rules: [xenohunters.medal.other-missions]
    new: {board: "002", rolls: null, setup: {eggs: [DUCTS, DUCTS]}}
    given:
      destroyed: [hub]
      burning: [hub]
      characters: [{id: warlord, at: F1}, {id: armature, at: A5}, {id: ironclad, at: A6}]
    when: {player: blue, type: warp, character: warlord}
    then: {outcome: {medal: silver}}

  - name: On 003 three escaping without Armature are only Bronze
    rules: [xenohunters.medal.other-missions]
    new: {board: "003", rolls: null, setup: {eggs: [DUCTS, DUCTS, DUCTS]}}
    given: {destroyed: [reactor-hall], burning: [reactor-hall], characters: [{id: warlord, at: J2}]}
    when: {player: blue, type: warp, character: warlord}
    then: {outcome: {medal: bronze}}

  - name: On 003 Armature alone is Silver
    rules: [xenohunters.medal.other-missions]
    new: {board: "003", rolls: null, setup: {eggs: [DUCTS, DUCTS, DUCTS]}}
    given:
      destroyed: [reactor-hall]
      burning: [reactor-hall]
      characters:
        - {id: armature, at: J2}
        - {id: warlord, status: dead, at: null, hand: []}
        - {id: ironclad, status: dead, at: null, hand: []}
        - {id: caduceus, status: dead, at: null, hand: []}
    when: {player: blue, type: warp, character: armature}
    then: {outcome: {medal: silver}}

  - name: On 004 Extermination with all four alive is Gold
    rules: [xenohunters.medal.other-missions]
    new: {board: "004", rolls: null, setup: {eggs: [DUCTS, DUCTS, DUCTS, DUCTS]}}
    given: {bombs: [DUCTS], characters: [{id: ironclad, hand: [detonator]}]}
    when: {player: blue, type: use, character: ironclad, card: detonator, at: DUCTS}
    then: {outcome: {medal: gold, extermination: true}}

  - name: On 004 Extermination with three alive is Silver
    rules: [xenohunters.medal.other-missions]
    new: {board: "004", rolls: null, setup: {eggs: [DUCTS, DUCTS, DUCTS, DUCTS]}}
    given:
      bombs: [DUCTS]
      characters: [{id: ironclad, hand: [detonator]}, {id: warlord, status: dead, at: null, hand: []}]
    when: {player: blue, type: use, character: ironclad, card: detonator, at: DUCTS}
    then: {outcome: {medal: silver}}
