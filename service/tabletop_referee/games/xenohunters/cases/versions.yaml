# Where the rules versions differ. A case that names no version is played under the newest.
version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
cases:
  - name: "Version 1: on 004 the hunters win though the Alien kills the last of them in a meltdown"
    rules: [xenohunters.end.sacrifice]
    rules_version: 1
    new: {board: "004", setup: {eggs: [DUCTS, DUCTS, DUCTS, DUCTS]}}
    given:
      phase: xenos
      destroyed: [port-engine]
      burning: [port-engine]
      characters:
        - {id: warlord, status: dead, at: null, hand: []}
        - {id: armature, status: dead, at: null, hand: []}
        - {id: ironclad, status: dead, at: null, hand: []}
        - {id: caduceus, at: F6, damage: 1}
        - {id: alien, status: visible, at: F7}
    when: {player: red, type: claw, character: alien, target: caduceus}
    rolls: [6]
    then: {outcome: {winner: hunters, ending: sacrifice, medal: bronze}}

  - name: On 004 the Xenos win if the Alien kills the last hunter in a meltdown
    rules: [xenohunters.end.sacrifice, xenohunters.end.hunters-dead]
    new: {board: "004", setup: {eggs: [DUCTS, DUCTS, DUCTS, DUCTS]}}
    given:
      phase: xenos
      destroyed: [port-engine]
      burning: [port-engine]
      characters:
        - {id: warlord, status: dead, at: null, hand: []}
        - {id: armature, status: dead, at: null, hand: []}
        - {id: ironclad, status: dead, at: null, hand: []}
        - {id: caduceus, at: F6, damage: 1}
        - {id: alien, status: visible, at: F7}
    when: {player: red, type: claw, character: alien, target: caduceus}
    rolls: [6]
    then: {outcome: {winner: xenos, ending: hunters-dead, medal: null}}

  - name: On 004 an egg that outlives the last hunter wins for the Xenos
    rules: [xenohunters.end.sacrifice, xenohunters.end.eggs-count]
    new: {board: "004", options: {starting_spawn: none}, setup: {eggs: [DUCTS, DUCTS, DUCTS, DUCTS]}}
    given:
      bombs: [C12]
      characters:
        - {id: warlord, status: dead, at: null, hand: []}
        - {id: armature, status: dead, at: null, hand: []}
        - {id: caduceus, status: dead, at: null, hand: []}
        - {id: ironclad, at: C11, hand: [detonator]}
        - {id: alien, at: B11}
    when: {player: blue, type: use, character: ironclad, card: detonator, at: C12}
    then: {outcome: {winner: xenos, ending: hunters-dead}}

  - name: On 004 hunters who last until the fire takes everyone at once still win
    rules: [xenohunters.end.sacrifice, xenohunters.end.simultaneous]
    new: {board: "004", setup: {eggs: [DUCTS, DUCTS, DUCTS, DUCTS]}}
    given:
      phase: xenos
      destroyed: [port-engine, stern, spine, starboard-engine]
      burning: [port-engine, stern, spine, starboard-engine]
    when: {player: red, type: done}
    then: {outcome: {winner: hunters, ending: all-dead, medal: bronze}}

  - name: On 003 the last hunter's death in a meltdown is still a win
    rules: [xenohunters.end.sacrifice]
    new: {board: "003", setup: {eggs: [DUCTS, DUCTS, DUCTS]}}
    given:
      bombs: [B15]
      characters:
        - {id: warlord, status: dead, at: null, hand: []}
        - {id: armature, status: dead, at: null, hand: []}
        - {id: caduceus, status: dead, at: null, hand: []}
        - {id: ironclad, at: B14, hand: [detonator]}
    when: {player: blue, type: use, character: ironclad, card: detonator, at: B15}
    then: {outcome: {winner: hunters, ending: sacrifice, medal: bronze}}

  - name: "Version 1: a hunter left behind with no meltdown stays in the campaign"
    rules: [xenohunters.campaign.left-behind]
    rules_version: 1
    new: {setup: {campaign: {version: 1}}}
    given: {characters: [{id: warlord, at: B18}, {id: ironclad, at: A1}]}
    when: {player: blue, type: warp, character: warlord}
    then: {campaign: {missions: [{ending: retreat}], dead: []}}

  - name: Hunters left behind with no meltdown, even in the airlock, are lost to the campaign
    rules: [xenohunters.campaign.left-behind]
    new: {setup: {campaign: {version: 1}}}
    given: {characters: [{id: warlord, at: B18}, {id: ironclad, status: hidden, at: A1}, {id: caduceus, at: B15}]}
    when: {player: blue, type: warp, character: warlord}
    then: {campaign: {missions: [{ending: retreat}], dead: [ironclad, caduceus]}}

  - name: The round limit leaves nobody behind
    rules: [xenohunters.campaign.left-behind]
    new: {setup: {campaign: {version: 1}}}
    given: {round: 40, characters: [{id: ironclad, at: A1}]}
    when: [{player: blue, type: done}, {player: red, type: done}]
    then: {campaign: {missions: [{ending: round-limit}], dead: []}}

  - name: "Version 1: a step out of the Alien's line and back hides a sneaker"
    rules: [xenohunters.hide.vanish-point]
    rules_version: 1
    given: {characters: [{id: warlord, at: B11}, {id: alien, status: visible, at: B7}]}
    when: {player: blue, type: sneak, character: warlord, path: [A11, B11]}
    then: {characters: [{id: warlord, status: hidden, at: B11, last_seen: [A11]}]}

  - name: A sneaker that starts and ends in the Alien's line stays in view all the way
    rules: [xenohunters.hide.vanish-point, xenohunters.hide.vanish]
    given: {characters: [{id: warlord, at: B11}, {id: alien, status: visible, at: B7}]}
    when: {player: blue, type: sneak, character: warlord, path: [A11, B11]}
    then: {characters: [{id: warlord, status: visible, at: B11}]}
    events: [{type: moved, path: [A11, B11], seen_by: null}]

  - name: A sneaker that comes back into view vanishes only when it leaves for good
    rules: [xenohunters.hide.vanish-point]
    given: {characters: [{id: warlord, at: B11}, {id: alien, status: visible, at: B7}]}
    when: {player: blue, type: sneak, character: warlord, path: [A11, B11, C11, C12]}
    then: {characters: [{id: warlord, status: hidden, at: C12, last_seen: [C11]}]}
    events:
      - {type: moved, path: [A11, B11, C11], seen_by: null}
      - {type: vanished, at: C11}
      - {type: moved, path: [C12], seen_by: [blue]}

  - name: A sneaker that starts out of view vanishes at once, and may end in the Alien's line
    rules: [xenohunters.hide.vanish-point]
    given: {characters: [{id: warlord, at: A11}, {id: alien, status: visible, at: B7}]}
    when: {player: blue, type: sneak, character: warlord, path: [B11]}
    then: {characters: [{id: warlord, status: hidden, at: B11, last_seen: [A11]}]}

  - name: A sneaker leaving the airlock unwatched vanishes on its first Station square
    rules: [xenohunters.hide.vanish-point, xenohunters.move.ship-is-open]
    given: {characters: [{id: warlord, at: B15}]}
    when: {player: blue, type: sneak, character: warlord, path: [B14, A14]}
    then: {characters: [{id: warlord, status: hidden, at: A14, last_seen: [B14]}]}

  - name: "Version 1: given only its end, a Sneak takes the detour that hides it"
    rules: [xenohunters.hide.vanish-point]
    rules_version: 1
    given: {characters: [{id: warlord, at: E12}, {id: purple-1, at: E6}]}
    when: {player: blue, type: sneak, character: warlord, to: E13}
    then: {characters: [{id: warlord, status: hidden, at: E13}]}

  - name: Given only its end, a Sneak takes the shortest way
    rules: [xenohunters.hide.vanish-point]
    given: {characters: [{id: warlord, at: E12}, {id: purple-1, at: E6}]}
    when: {player: blue, type: sneak, character: warlord, to: E13}
    then: {characters: [{id: warlord, status: visible, at: E13}]}
    events: [{type: moved, path: [E13]}]

  - name: "Version 1: a Teleporter and Adrenaline work from the start"
    rules: [xenohunters.gear.cards]
    rules_version: 1
    given: {characters: [{id: armature, hand: [teleporter]}, {id: caduceus, hand: [adrenaline]}]}
    legal:
      - {player: blue, type: use, character: armature, card: teleporter, at: B12}
      - {player: blue, type: use, character: caduceus, card: adrenaline}

  - name: Neither a Teleporter nor Adrenaline works in round 1
    rules: [xenohunters.gear.first-round]
    given: {characters: [{id: armature, hand: [teleporter]}, {id: caduceus, hand: [adrenaline]}]}
    when: {player: blue, type: use, character: armature, card: teleporter, at: B12}
    refused: xenohunters.gear.first-round
    not_legal:
      - {player: blue, type: use, character: armature, card: teleporter, at: B12}
      - {player: blue, type: use, character: caduceus, card: adrenaline}

  - name: Both work once the Xenos have had a phase
    rules: [xenohunters.gear.first-round]
    given: {characters: [{id: armature, hand: [teleporter]}, {id: caduceus, hand: [adrenaline]}]}
    when: [{player: blue, type: done}, {player: red, type: done}]
    legal:
      - {player: blue, type: use, character: armature, card: teleporter, at: B12}
      - {player: blue, type: use, character: caduceus, card: adrenaline}

  - name: "Version 2: hunters who Warp with no meltdown get a draw"
    rules: [xenohunters.end.escape]
    rules_version: 2
    given: {characters: [{id: warlord, at: B18}]}
    when: {player: blue, type: warp, character: warlord}
    then: {board: "001", options: {warp_without_meltdown: no-winner}}
    result: {finished: true, winners: []}

  - name: "Version 2: with warp_without_meltdown=xenos-win they lose"
    rules: [xenohunters.end.escape]
    rules_version: 2
    new: {options: {warp_without_meltdown: xenos-win}}
    given: {characters: [{id: warlord, at: B18}]}
    when: {player: blue, type: warp, character: warlord}
    result: {winners: [red]}

  - name: "Version 2: nobody wins after round 40"
    rules: [xenohunters.end.round-limit]
    rules_version: 2
    given: {round: 40}
    when: [{player: blue, type: done}, {player: red, type: done}]
    result: {finished: true, winners: []}

  - name: A Shove toward a hidden character reveals it, moves nobody and costs nothing
    rules: [xenohunters.shove.cancelled, xenohunters.shove.needs-room]
    given: &lurking {characters: [{id: warlord, at: B2}, {id: purple-1, at: B3}, {id: alien, at: B4}]}
    when: &shove {player: blue, type: shove, character: warlord, target: purple-1}
    events: [{type: revealed, character: alien}, {type: shove-cancelled, at: B4}]
    then:
      characters: [{id: warlord, at: B2, actions: 2}, {id: purple-1, at: B3}, {id: alien, status: visible, at: B4}]

  - name: "Version 2: the Shove lands on it"
    rules: [xenohunters.shove.details]
    rules_version: 2
    given: *lurking
    when: *shove
    then: {characters: [{id: warlord, at: B3}, {id: purple-1, at: B4}, {id: alien, status: hidden, at: B4}]}

  - name: The Reactor takes no bomb while it is shielded, though the floor beside it does
    rules: [xenohunters.reactor.shield]
    given: {round: 4, characters: &bomber [{id: ironclad, at: J4, hand: [bomb]}]}
    when: &mine {player: blue, type: use, character: ironclad, card: bomb, at: J3}
    refused: xenohunters.reactor.shield
    legal: [{player: blue, type: use, character: ironclad, card: bomb, at: J5}]

  - name: It takes one in the round after
    rules: [xenohunters.reactor.shield]
    given: {round: 5, characters: *bomber}
    when: *mine
    then: {bombs: [J3]}

  - name: "Version 2 plays on 001, which has no shield"
    rules: [xenohunters.reactor.shield]
    rules_version: 2
    given: {round: 2, characters: *bomber}
    when: *mine
    then: {board: "001", bombs: [J3]}
