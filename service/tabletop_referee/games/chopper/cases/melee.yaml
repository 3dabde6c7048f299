version: 1
game: chopper
cases:
  - name: Melee does not reach the next hex
    rules: [chopper.melee.same-hex]
    given: {figures: [{id: dutch, at: H6}]}
    when: {player: blue, type: melee}
    refused: chopper.melee.same-hex

  - name: The Predator cannot melee in an empty hex
    rules: [chopper.melee.same-hex]
    given: {turn: predator}
    when: {player: red, type: melee}
    refused: chopper.melee.same-hex

  - name: A dying Soldier still strikes back
    rules: [chopper.melee.counter, chopper.wound.death, chopper.melee.counter-timing]
    given: {turn: predator, figures: [{id: predator, at: D4}, {id: mac, at: D4, wounds: 1}]}
    when: {player: red, type: melee, target: mac}
    rolls: [6, 6]
    events: [{type: wounded, target: mac}, {type: wounded, target: predator, cause: counter}, {type: died}]
    then: {figures: [{id: mac, status: dead, at: null}, {id: predator, wounds: 1}]}

  - name: A miss is countered, and the counter is not
    rules: [chopper.melee.counter, chopper.melee.no-second-counter]
    given: {figures: [{id: predator, at: E4}, {id: dutch, at: E4}]}
    when: {player: blue, type: melee}
    rolls: [4, 2]
    then: {turn: dutch, figures: [{id: dutch, wounds: 1}, {id: predator, wounds: 0}]}

  - name: Camouflage and mud count for nothing in melee
    rules: [chopper.ability.camouflage, chopper.ability.dutch, chopper.attack.kinds]
    given: {figures: [{id: predator, at: E4}, {id: dutch, at: E4}]}
    when: {player: blue, type: melee}
    rolls: [5, 2]
    then: {figures: [{id: dutch, wounds: 1}, {id: predator, wounds: 1}]}

  - name: Blain needs a 6 in melee
    rules: [chopper.setup.sheets, chopper.attack.kinds]
    given: {turn: blain, figures: [{id: predator, at: E4}, {id: blain, at: E4}]}
    when: {player: blue, type: melee}
    rolls: [5, 1]
    no_events: [{type: wounded}]

  - name: Striking back does not cost a Soldier its attack
    rules: [chopper.melee.counter-timing]
    given: {turn: predator, figures: [{id: dutch, at: G6}]}
    when: [{player: red, type: melee}, {player: red, type: end-turn}]
    rolls: [1, 1]
    legal: [{player: blue, type: melee}]

  - name: Mac dies of the counter in his own turn, which ends at once
    rules: [chopper.melee.counter-timing, chopper.turn.end]
    given: {turn: mac, figures: [{id: mac, at: G6, wounds: 1}]}
    when: {player: blue, type: melee}
    rolls: [1, 2]
    then: {turn: predator, spent: [], figures: [{id: mac, status: dead}]}
    not_legal: [{player: blue, type: move, to: H6}, {player: blue, type: place-claymore}]

  - name: The Predator lives through its fourth wound
    rules: [chopper.wound.death]
    given: {figures: [{id: dutch, at: G6}, {id: predator, wounds: 3}]}
    when: {player: blue, type: melee}
    rolls: [6, 1]
    then: {figures: [{id: predator, wounds: 4, status: active}]}

  - name: With over-limit a second and a fifth wound are survived
    rules: [chopper.wound.death]
    new: {options: {death_at: over-limit}}
    given: {figures: [{id: dutch, at: G6, wounds: 1}, {id: predator, wounds: 4}]}
    when: {player: blue, type: melee}
    rolls: [6, 6]
    then: {figures: [{id: dutch, wounds: 2, status: active}, {id: predator, wounds: 5, status: active}]}

  - name: With over-limit a third and a sixth wound kill
    rules: [chopper.wound.death]
    new: {options: {death_at: over-limit}}
    given: {figures: [{id: dutch, at: G6, wounds: 2}, {id: predator, wounds: 5}]}
    when: {player: blue, type: melee}
    rolls: [6, 6]
    then: {figures: [{id: dutch, status: dead}, {id: predator, status: dead}]}

  - name: No Soldier walks about with two wounds
    rules: [chopper.wound.death]
    given: {figures: [{id: dutch, wounds: 2}]}
    refused: chopper.wound.death
