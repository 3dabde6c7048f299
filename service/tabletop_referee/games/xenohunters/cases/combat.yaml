version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: A hunter's Strike does 1 damage when the die shows its Aim
    rules: [xenohunters.combat.melee, xenohunters.combat.aim, xenohunters.combat.damage]
    given: {characters: [{id: armature, at: B2}, {id: purple-1, at: B3}]}
    when: {player: blue, type: strike, character: armature, target: purple-1}
    rolls: [4]
    then: {characters: [{id: purple-1, status: visible, damage: 1}]}
    events: [{type: aimed, roll: 4, needed: 4, hit: true}]

  - name: One less than the Aim misses
    rules: [xenohunters.combat.aim]
    given: {characters: [{id: armature, at: B2}, {id: purple-1, at: B3}]}
    when: {player: blue, type: strike, character: armature, target: purple-1}
    rolls: [3]
    then: {characters: [{id: purple-1, damage: 0}, {id: armature, actions: 1}]}

  - name: A Spawn misses on 2, and bites for 1 on 3
    rules: [xenohunters.stats.spawn-aim, xenohunters.combat.melee]
    given: {phase: xenos, characters: [{id: armature, at: B2}, {id: purple-1, at: B3}]}
    when:
      - {player: red, type: bite, character: purple-1, target: armature}
      - {player: red, type: bite, character: purple-1, target: armature}
    rolls: [2, 3]
    then: {characters: [{id: armature, damage: 1}]}

  - name: The Alien is revealed by its attack, and claws for 3
    rules: [xenohunters.combat.melee, xenohunters.combat.reveals-attacker]
    given: {phase: xenos, characters: [{id: warlord, at: B2}, {id: alien, at: B3}]}
    when: {player: red, type: claw, character: alien, target: warlord}
    rolls: [3]
    then: {characters: [{id: warlord, damage: 3}, {id: alien, status: visible, at: B3}]}
    views: [{view: {characters: [{id: warlord, damage: 3}]}}]

  - name: Melee does not reach a diagonal
    rules: [xenohunters.combat.melee]
    given: {characters: [{id: armature, at: B2}, {id: purple-1, at: C3}]}
    when: {player: blue, type: strike, character: armature, target: purple-1}
    refused: xenohunters.combat.melee

  - name: Damage adds up to a death
    rules: [xenohunters.combat.damage, xenohunters.death.xeno]
    given: {characters: [{id: warlord, at: B2}, {id: purple-1, at: B3}]}
    when:
      - {player: blue, type: strike, character: warlord, target: purple-1}
      - {player: blue, type: strike, character: warlord, at: B3}
    rolls: [2, 2]
    then: {characters: [{id: purple-1, status: dead, at: null}]}
    events: [{type: died, character: purple-1, at: B3, cause: strike}]

  - name: "A guess: a miss still reveals"
    rules: [xenohunters.combat.blind, xenohunters.combat.reveals-target]
    given: {phase: xenos, characters: [{id: armature, status: hidden, at: B3}, {id: purple-1, at: B2}]}
    when: {player: red, type: bite, character: purple-1, at: B3}
    rolls: [1]
    then: {characters: [{id: armature, status: visible, at: B3, damage: 0}]}

  - name: "A guess: an empty square costs the action, with no roll"
    rules: [xenohunters.combat.blind]
    given: {phase: xenos, characters: [{id: armature, status: hidden, at: B3}, {id: purple-1, at: B2}]}
    when: {player: red, type: bite, character: purple-1, at: B1}
    then: {characters: [{id: armature, status: hidden}, {id: purple-1, actions: 1}]}
    events: [{type: found-nothing, at: B1}]

  - name: A shot at an empty square spends the card
    rules: [xenohunters.combat.blind]
    given: {characters: [{id: warlord, at: B2}]}
    when: {player: blue, type: use, character: warlord, card: pulse-rifle, at: B8}
    then: {characters: [{id: warlord, hand: [], actions: 1}]}

  - name: A hidden enemy cannot be named
    rules: [xenohunters.combat.blind]
    given: {characters: [{id: warlord, at: B2}, {id: alien, at: B3}]}
    when: {player: blue, type: strike, character: warlord, target: alien}
    refused: xenohunters.combat.blind

  - name: An attack on the attacker's own square hits whoever lurks there
    rules: [xenohunters.combat.blind, xenohunters.combat.order]
    given: {characters: [{id: warlord, at: B2}, {id: alien, at: B2}]}
    when: {player: blue, type: strike, character: warlord, at: B2}
    rolls: [2]
    then: {characters: [{id: warlord, at: B2}, {id: alien, status: visible, at: A2, damage: 1}]}

  - name: The named target takes the hit, and a hidden enemy under it is only revealed
    rules: [xenohunters.combat.blind, xenohunters.combat.reveals-target]
    given: {characters: [{id: warlord, at: B2}, {id: purple-1, at: B3}, {id: alien, at: B3}]}
    when: {player: blue, type: strike, character: warlord, target: purple-1}
    rolls: [2]
    then: {characters: [{id: purple-1, at: B3, damage: 1}, {id: alien, status: visible, at: A3, damage: 0}]}

  - name: An attacker that must give way reaches from its new square
    rules: [xenohunters.combat.order]
    given: {phase: xenos, characters: [{id: warlord, at: B2}, {id: armature, at: C2}, {id: alien, at: B2}]}
    when: {player: red, type: claw, character: alien, target: armature}
    refused: xenohunters.combat.order
    says: [A2]
    legal: [{player: red, type: claw, character: alien, target: warlord}]

  - name: A hidden ally on the square is revealed but not hurt
    rules: [xenohunters.combat.targets, xenohunters.combat.reveals-target]
    given: {characters: [{id: warlord, at: B2}, {id: armature, status: hidden, at: B3}]}
    when: {player: blue, type: strike, character: warlord, at: B3}
    then: {characters: [{id: armature, status: visible, damage: 0}]}
    not_legal: [{player: blue, type: strike, character: warlord, target: armature}]

  - name: Xenos do not attack eggs
    rules: [xenohunters.combat.targets]
    given: {phase: xenos, eggs: [B3], characters: [{id: purple-1, at: B2}]}
    when: {player: red, type: bite, character: purple-1, at: B3, target: egg}
    refused: xenohunters.combat.targets

  - name: One hit destroys an egg, but it must be rolled for
    rules: [xenohunters.egg.health, xenohunters.combat.targets]
    given: {eggs: [B3], characters: [{id: ironclad, at: B2}]}
    when:
      - {player: blue, type: strike, character: ironclad, at: B3, target: egg}
      - {player: blue, type: strike, character: ironclad, at: B3}
    rolls: [4, 5]
    then: {eggs: []}

  - name: A Shove pushes straight on, and the shover follows
    rules: [xenohunters.shove.push, xenohunters.shove.details]
    given: {characters: [{id: warlord, status: hidden, at: B2}, {id: purple-1, at: B3}]}
    when: {player: blue, type: shove, character: warlord, target: purple-1}
    then: {characters: [{id: warlord, status: visible, at: B3}, {id: purple-1, at: B4, damage: 0}]}

  - name: There is no diagonal Shove
    rules: [xenohunters.shove.push]
    given: {characters: [{id: warlord, at: A2}, {id: purple-1, at: B3}]}
    when: {player: blue, type: shove, character: warlord, target: purple-1}
    refused: xenohunters.shove.push

  - name: Nobody is shoved into a wall, a character or an egg
    rules: [xenohunters.shove.needs-room]
    given:
      eggs: [B4]
      characters:
        - {id: warlord, at: B2}
        - {id: purple-1, at: A2}
        - {id: purple-2, at: B3}
        - {id: armature, at: C2}
        - {id: purple-3, at: D2}
    when: {player: blue, type: shove, character: warlord, target: purple-1}
    refused: xenohunters.shove.needs-room
    not_legal:
      - {player: blue, type: shove, character: warlord, target: purple-2}
      - {player: blue, type: shove, character: warlord, target: armature}

  - name: Nobody is shoved into a destroyed room
    rules: [xenohunters.shove.needs-room]
    given: {destroyed: [laboratory], characters: [{id: warlord, at: B4}, {id: purple-1, at: B5}]}
    when: {player: blue, type: shove, character: warlord, target: purple-1}
    refused: xenohunters.shove.needs-room

  - name: An ally can be shoved, but nobody hidden or in the Ducts
    rules: [xenohunters.shove.details]
    given: {characters: [{id: warlord, at: B2}, {id: armature, at: B3}, {id: alien, at: C2}, {id: ironclad, at: DUCTS}]}
    legal: [{player: blue, type: shove, character: warlord, target: armature}]
    not_legal:
      - {player: blue, type: shove, character: warlord, target: alien}
      - {player: blue, type: shove, character: ironclad, target: purple-1}
