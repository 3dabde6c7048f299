version: 1
game: chopper
cases:
  - name: Dutch cannot reach the Predator from his start
    rules: [chopper.ranged.range]
    when: {player: blue, type: shoot, figure: dutch}
    refused: chopper.ranged.range
    says: [The Predator is 6 hexes away; Dutch reaches 4.]

  - name: Dutch hits on 5 at 4 hexes
    rules: [chopper.setup.sheets, chopper.ranged.range, chopper.attack.hit, chopper.attack.kinds]
    given: {turn: dutch, camouflaged: false, figures: [{id: dutch, at: I8}, {id: predator, at: E8}]}
    when: {player: blue, type: shoot}
    rolls: [5]
    events: [{type: wounded, attacker: dutch, cause: ranged, needed: 5, wounds: 1}]

  - name: Dutch does not reach 5 hexes
    rules: [chopper.setup.sheets, chopper.ranged.range]
    given: {turn: dutch, camouflaged: false, figures: [{id: dutch, at: J8}, {id: predator, at: E8}]}
    when: {player: blue, type: shoot}
    refused: chopper.ranged.range
    says: [5 hexes away, reaches 4]

  - name: Billy hits on 5 at 5 hexes
    rules: [chopper.setup.sheets, chopper.ranged.range, chopper.attack.hit, chopper.attack.kinds]
    given: {turn: billy, camouflaged: false, figures: [{id: billy, at: J8}, {id: predator, at: E8}]}
    when: {player: blue, type: shoot}
    rolls: [5]
    events: [{type: wounded, attacker: billy, cause: ranged, needed: 5, wounds: 1}]

  - name: Billy does not reach 6 hexes
    rules: [chopper.setup.sheets, chopper.ranged.range]
    given: {turn: billy, camouflaged: false, figures: [{id: billy, at: K8}, {id: predator, at: E8}]}
    when: {player: blue, type: shoot}
    refused: chopper.ranged.range
    says: [6 hexes away, reaches 5]

  - name: Blain hits on 5 at 3 hexes
    rules: [chopper.setup.sheets, chopper.ranged.range, chopper.attack.hit, chopper.attack.kinds]
    given: {turn: blain, camouflaged: false, figures: [{id: blain, at: H8}, {id: predator, at: E8}]}
    when: {player: blue, type: shoot}
    rolls: [5]
    events: [{type: wounded, attacker: blain, cause: splash, needed: 5, wounds: 1}]

  - name: Blain does not reach 4 hexes
    rules: [chopper.setup.sheets, chopper.ranged.range]
    given: {turn: blain, camouflaged: false, figures: [{id: blain, at: I8}, {id: predator, at: E8}]}
    when: {player: blue, type: shoot}
    refused: chopper.ranged.range
    says: [4 hexes away, reaches 3]

  - name: Mac hits on 5 at 2 hexes
    rules: [chopper.setup.sheets, chopper.ranged.range, chopper.attack.hit, chopper.attack.kinds]
    given: {turn: mac, camouflaged: false, figures: [{id: mac, at: G8}, {id: predator, at: E8}]}
    when: {player: blue, type: shoot}
    rolls: [5]
    events: [{type: wounded, attacker: mac, cause: splash, needed: 5, wounds: 1}]

  - name: Mac does not reach 3 hexes
    rules: [chopper.setup.sheets, chopper.ranged.range]
    given: {turn: mac, camouflaged: false, figures: [{id: mac, at: H8}, {id: predator, at: E8}]}
    when: {player: blue, type: shoot}
    refused: chopper.ranged.range
    says: [3 hexes away, reaches 2]

  - name: The Predator hits on 2 at 5 hexes
    rules: [chopper.setup.sheets, chopper.ranged.range, chopper.attack.hit, chopper.attack.kinds]
    given: {turn: predator, camouflaged: false, figures: [{id: predator, at: J8}, {id: mac, at: E8}]}
    when: {player: red, type: shoot, target: mac}
    rolls: [2]
    events: [{type: wounded, attacker: predator, cause: ranged, needed: 2, wounds: 1}]

  - name: The Predator does not reach 6 hexes
    rules: [chopper.setup.sheets, chopper.ranged.range]
    given: {turn: predator, camouflaged: false, figures: [{id: predator, at: K8}, {id: mac, at: E8}]}
    when: {player: red, type: shoot, target: mac}
    refused: chopper.ranged.range
    says: [6 hexes away, reaches 5]

  - name: Dutch needs a 6 against Camouflage
    rules: [chopper.attack.hit, chopper.ability.camouflage]
    given: {figures: [{id: dutch, at: H8}, {id: predator, at: F8}]}
    when: {player: blue, type: shoot, figure: dutch}
    rolls: [6]
    events:
      - type: wounded
        rule: chopper.attack.hit
        text: "Dutch hits the Predator: rolls 6, needs a 6 (accuracy 5, -1 for Camouflage)."
    then: {figures: [{id: predator, wounds: 1}]}

  - name: Camouflage turns Dutch's 5 into a miss
    rules: [chopper.attack.hit, chopper.ability.camouflage]
    given: {figures: [{id: dutch, at: H8}, {id: predator, at: F8}]}
    when: {player: blue, type: shoot}
    rolls: [5]
    then: {figures: [{id: predator, wounds: 0}]}

  - name: Splash ignores Camouflage, and harms nobody next door
    rules: [chopper.splash.as-ranged, chopper.attack.kinds]
    given: {turn: blain, figures: [{id: blain, at: H8}, {id: mac, at: G8}, {id: predator, at: F8}]}
    when: {player: blue, type: shoot}
    rolls: [5]
    then: {figures: [{id: predator, wounds: 1}, {id: mac, wounds: 0}]}

  - name: Mud turns the Predator's 2 into a miss
    rules: [chopper.ability.dutch]
    given: {turn: predator, figures: [{id: dutch, at: H6}]}
    when: {player: red, type: shoot, target: dutch}
    rolls: [2]
    then: {figures: [{id: dutch, wounds: 0}]}

  - name: Mud and a fort add up
    rules: [chopper.attack.modifiers, chopper.ability.dutch, chopper.fortified.cover]
    given: {turn: predator, figures: [{id: dutch, at: F4}]}
    when: {player: red, type: shoot, target: dutch}
    rolls: [3]
    events:
      - type: missed
        text: "The Predator misses Dutch: rolls 3, needs 4 to 6 (accuracy 2, -1 for fortified cover, -1 for Mud)."

  - name: A fort and a clearing add up
    rules: [chopper.attack.modifiers, chopper.fortified.attack-bonus, chopper.clearing.exposed]
    given: {turn: blain, figures: [{id: blain, at: F4}]}
    when: {player: blue, type: shoot}
    rolls: [3]
    then: {figures: [{id: predator, wounds: 1}]}

  - name: A Soldier cannot shoot a friend
    rules: [chopper.attack.targets]
    when: {player: blue, type: shoot, target: billy}
    refused: chopper.attack.targets

  - name: The Predator must name its target
    rules: [chopper.attack.targets]
    given: {turn: predator}
    when: {player: red, type: shoot}
    refused: chopper.attack.targets

  - name: The Predator cannot attack itself
    rules: [chopper.attack.targets]
    given: {turn: predator}
    when: {player: red, type: melee, target: predator}
    refused: chopper.attack.targets

  - name: The Predator cannot shoot a Soldier in its own hex
    rules: [chopper.ranged.not-same-hex]
    given: {turn: predator, figures: [{id: mac, at: G6}]}
    when: {player: red, type: shoot, target: mac}
    refused: chopper.ranged.not-same-hex

  - name: Splash does not reach the shooter's own hex
    rules: [chopper.ranged.not-same-hex, chopper.splash.as-ranged]
    given: {turn: mac, figures: [{id: mac, at: G6}]}
    when: {player: blue, type: shoot}
    refused: chopper.ranged.not-same-hex

  - name: The Predator shoots out of a shared hex, through jungle and past a Soldier
    rules: [chopper.ranged.no-line-of-sight]
    given:
      turn: predator
      figures: [{id: predator, at: F8}, {id: mac, at: F8}, {id: dutch, at: G8}, {id: billy, at: J8}]
    when: {player: red, type: shoot, target: billy}
    rolls: [2]
    then: {figures: [{id: billy, wounds: 1}, {id: dutch, wounds: 0}, {id: mac, wounds: 0}]}

  - name: The Predator's miss brings no friendly fire
    rules: [chopper.friendly-fire.ranged]
    given: {turn: predator, figures: [{id: mac, at: G6}, {id: billy, at: H6}]}
    when: {player: red, type: shoot, target: billy}
    rolls: [1]
    no_events: [{type: wounded}]

  - name: Blain's missed splash kills wounded Billy on a 2, fort or no fort
    rules: [chopper.friendly-fire.splash, chopper.friendly-fire.unmodified]
    given: {turn: blain, figures: [{id: blain, at: E4}, {id: billy, at: F4, wounds: 1}, {id: predator, at: F4}]}
    when: {player: blue, type: shoot}
    rolls: [1, 2]
    events: [{type: missed}, {type: wounded, target: billy, cause: friendly-fire}, {type: died, figure: billy}]
    then: {figures: [{id: billy, status: dead}, {id: blain, wounds: 0}]}

  - name: A 3 after a missed splash is harmless, even in a fort
    rules: [chopper.friendly-fire.splash, chopper.friendly-fire.unmodified]
    given: {turn: blain, figures: [{id: blain, at: E4}, {id: billy, at: F4}, {id: predator, at: F4}]}
    when: {player: blue, type: shoot}
    rolls: [1, 3]
    no_events: [{type: wounded}]

  - name: A 2 after Dutch's miss is harmless
    rules: [chopper.friendly-fire.ranged]
    given: {figures: [{id: dutch, at: E4}, {id: billy, at: F4, wounds: 1}, {id: predator, at: F4}]}
    when: {player: blue, type: shoot}
    rolls: [1, 2]
    no_events: [{type: wounded}]

  - name: A 1 after Dutch's miss wounds Billy
    rules: [chopper.friendly-fire.ranged]
    given: {figures: [{id: dutch, at: E4}, {id: billy, at: F4}, {id: predator, at: F4}]}
    when: {player: blue, type: shoot}
    rolls: [1, 1]
    then: {figures: [{id: billy, wounds: 1}]}

  - name: No second die follows a hit
    rules: [chopper.friendly-fire.splash]
    given: {turn: blain, figures: [{id: blain, at: E4}, {id: billy, at: F4}, {id: predator, at: F4}]}
    when: {player: blue, type: shoot}
    rolls: [5]
    then: {figures: [{id: billy, wounds: 0}, {id: predator, wounds: 1}]}
