version: 1
game: chopper
cases:
  - name: Dutch cannot go straight through jungle
    rules: [chopper.jungle.no-straight-exit]
    when: {player: blue, type: move, path: [J10, I10, H10]}
    refused: chopper.jungle.no-straight-exit
    says: [I10, straight on]

  - name: Dutch may turn in jungle, or turn back
    rules: [chopper.jungle.no-straight-exit]
    legal: [{player: blue, type: move, path: [J10, I10, I9]}, {player: blue, type: move, path: [J10, I10, J10]}]

  - name: Dutch goes straight on at the start of his next turn
    rules: [chopper.jungle.fresh-turn]
    given: {figures: [{id: billy, status: dead}, {id: blain, status: dead}, {id: mac, status: dead}]}
    when:
      - {player: blue, type: move, path: [J10, I10]}
      - {player: blue, type: end-turn}
      - {player: red, type: end-turn}
      - {player: blue, type: move, path: [H10]}
    then: {figures: [{id: dutch, at: H10}]}

  - name: Billy goes straight through jungle
    rules: [chopper.ability.billy]
    given: {turn: billy, figures: [{id: billy, at: J10}]}
    when: {player: blue, type: move, path: [I10, H10]}
    then: {figures: [{id: billy, at: H10}]}

  - name: With no-reverse a Soldier goes straight through jungle but not back
    rules: [chopper.jungle.no-straight-exit]
    new: {options: {jungle_exit: no-reverse}}
    legal: [{player: blue, type: move, path: [J10, I10, H10]}]
    not_legal: [{player: blue, type: move, path: [J10, I10, J10]}]

  - name: Passing through water ends Camouflage
    rules: [chopper.water.ends-camouflage]
    given: {turn: predator}
    when: {player: red, type: move, path: [F6, E6]}
    events: [{type: moved, to: F6}, {type: camouflage-lost, at: F6}, {type: moved, from: F6, to: E6}]
    then: {camouflaged: false, figures: [{id: predator, at: E6}]}

  - name: The referee keeps the Predator dry where it can
    rules: [chopper.water.ends-camouflage, chopper.move.path]
    given: {turn: predator, figures: [{id: predator, at: I5}]}
    when: {player: red, type: move, to: G6}
    then: {camouflaged: true, figures: [{id: predator, at: G6}]}

  - name: A Predator that a table puts in water has no Camouflage, and does not regain it
    rules: [chopper.water.ends-camouflage]
    given: {turn: mac, figures: [{id: predator, at: F6}]}
    when: [{player: blue, type: end-turn}, {player: red, type: move, to: G6}]
    then: {camouflaged: false}

  - name: Water does nothing to a Soldier
    rules: [chopper.water.ends-camouflage]
    given: {figures: [{id: dutch, at: E10}]}
    when: {player: blue, type: move, path: [D10, C10, B10, A10]}
    then: {camouflaged: true, figures: [{id: dutch, at: A10}]}

  - name: Mac heals on his third step and takes a fourth
    rules: [chopper.medical.heal, chopper.medical.regain-move, chopper.move.wounds]
    given: {turn: mac, figures: [{id: mac, at: A6, wounds: 1}]}
    when: {player: blue, type: move, path: [B7, C7, C8, B8], heal_at: [C8]}
    events: [{type: moved, to: C8}, {type: healed, figure: mac, at: C8, wounds: 0}, {type: moved, to: B8}]
    then: {drops: [J4], figures: [{id: mac, at: B8, wounds: 0}]}

  - name: The step after a drop cannot be straight on
    rules: [chopper.medical.is-jungle]
    given: {turn: mac, figures: [{id: mac, at: A6, wounds: 1}]}
    when: {player: blue, type: move, path: [B7, C7, C8, D9], heal_at: [C8]}
    refused: chopper.jungle.no-straight-exit

  - name: A used drop's hex is still jungle
    rules: [chopper.medical.is-jungle]
    given: {drops: [], figures: [{id: dutch, at: B8}]}
    when: {player: blue, type: move, path: [C8, D8]}
    refused: chopper.jungle.no-straight-exit

  - name: A drop on the fourth step is out of a wounded Soldier's reach
    rules: [chopper.medical.limits]
    given: {turn: mac, figures: [{id: mac, at: A5, wounds: 1}]}
    when: {player: blue, type: move, path: [A6, B7, C7, C8], heal_at: [C8]}
    refused: chopper.medical.limits

  - name: A Soldier may decline a drop
    rules: [chopper.medical.heal]
    given: {figures: [{id: dutch, at: B8, wounds: 1}]}
    when: {player: blue, type: move, to: C8}
    then: {drops: [J4, C8], figures: [{id: dutch, at: C8, wounds: 1}]}

  - name: The referee finds a way that takes in the drop
    rules: [chopper.medical.heal, chopper.medical.regain-move]
    given: {figures: [{id: dutch, at: A6, wounds: 1}]}
    when: {player: blue, type: move, to: B8, heal_at: [C8]}
    then: {drops: [J4], figures: [{id: dutch, at: B8, wounds: 0}]}

  - name: Dutch takes the drop from under Billy as he crosses
    rules: [chopper.medical.heal, chopper.move.through-soldier]
    given: {figures: [{id: dutch, at: B8, wounds: 1}, {id: billy, at: C8}]}
    when: {player: blue, type: move, path: [C8, C7], heal_at: [C8]}
    then: {drops: [J4], figures: [{id: dutch, at: C7, wounds: 0}]}

  - name: Dutch cannot finish on Billy to take the drop
    rules: [chopper.medical.heal, chopper.move.through-soldier, chopper.move.path]
    given: {figures: [{id: dutch, at: B8, wounds: 1}, {id: billy, at: C8}]}
    when: {player: blue, type: move, path: [C8], heal_at: [C8]}
    refused: chopper.move.through-soldier

  - name: A Soldier on a drop heals on the spot, which spends the move
    rules: [chopper.medical.limits, chopper.move.path]
    given: {figures: [{id: dutch, at: C8, wounds: 1}]}
    when: {player: blue, type: move, heal_at: [C8]}
    then: {drops: [J4], figures: [{id: dutch, at: C8, wounds: 0}]}
    not_legal: [{player: blue, type: move, to: B8}]

  - name: A Soldier on a drop heals and then moves four
    rules: [chopper.medical.limits, chopper.medical.regain-move]
    given: {figures: [{id: dutch, at: C8, wounds: 1}]}
    when: {player: blue, type: move, path: [C7, B7, A6, A5], heal_at: [C8]}
    then: {figures: [{id: dutch, at: A5, wounds: 0}]}

  - name: An unwounded Soldier cannot use up a drop
    rules: [chopper.medical.limits]
    given: {figures: [{id: dutch, at: B8}]}
    when: {player: blue, type: move, to: C8, heal_at: [C8]}
    refused: chopper.medical.limits

  - name: The Predator cannot use a drop
    rules: [chopper.medical.limits]
    given: {turn: predator, figures: [{id: predator, at: B8, wounds: 1}]}
    when: {player: red, type: move, to: C8, heal_at: [C8]}
    refused: chopper.medical.limits

  - name: A used drop heals nobody
    rules: [chopper.medical.heal]
    given: {drops: [J4], figures: [{id: dutch, at: B8, wounds: 1}]}
    when: {player: blue, type: move, to: C8, heal_at: [C8]}
    refused: chopper.medical.heal

  - name: A drop off the path heals nobody
    rules: [chopper.medical.heal]
    given: {figures: [{id: dutch, at: B8, wounds: 1}]}
    when: {player: blue, type: move, path: [A8], heal_at: [C8]}
    refused: chopper.medical.heal

  - name: A clearing gives 1 against the Predator, which Camouflage takes back
    rules: [chopper.clearing.exposed, chopper.attack.modifiers]
    given: {figures: [{id: dutch, at: I6}]}
    when: {player: blue, type: shoot}
    rolls: [5]
    events:
      - type: wounded
        text: "Dutch hits the Predator: rolls 5, needs 5 or 6 (accuracy 5, +1 for the clearing, -1 for Camouflage)."

  - name: A clearing does not expose a Soldier
    rules: [chopper.clearing.exposed]
    given: {turn: predator, figures: [{id: mac, at: I6}]}
    when: {player: red, type: shoot, target: mac}
    rolls: [1]
    then: {figures: [{id: mac, wounds: 0}]}

  - name: A clearing helps a counterattack
    rules: [chopper.clearing.exposed, chopper.attack.modifiers]
    given: {turn: predator, figures: [{id: mac, at: G6}]}
    when: {player: red, type: melee}
    rolls: [1, 5]
    then: {figures: [{id: mac, wounds: 0}, {id: predator, wounds: 1}]}

  - name: In a fort the Predator's 2 misses and Dutch's 4 hits, whatever mud and Camouflage say
    rules: [chopper.fortified.cover, chopper.fortified.attack-bonus, chopper.attack.modifiers]
    given: {turn: predator, figures: [{id: dutch, at: F4}, {id: predator, at: F4}]}
    when: {player: red, type: melee, target: dutch}
    rolls: [2, 4]
    events:
      - {type: missed, target: dutch, modifiers: [{rule: chopper.fortified.cover, amount: -1}]}
      - {type: wounded, target: predator, modifiers: [{rule: chopper.fortified.attack-bonus, amount: 1}]}
    then: {figures: [{id: dutch, wounds: 0}, {id: predator, wounds: 1}]}

  - name: A fort does not cover the Predator
    rules: [chopper.fortified.cover]
    given: {turn: blain, figures: [{id: blain, at: E4}, {id: predator, at: F4}]}
    when: {player: blue, type: shoot}
    rolls: [5]
    then: {figures: [{id: predator, wounds: 1}]}

  - name: A fort does not help the Predator's aim
    rules: [chopper.fortified.cover]
    given: {turn: predator, figures: [{id: blain, at: E4}, {id: predator, at: F4}]}
    when: {player: red, type: shoot, target: blain}
    rolls: [1]
    then: {figures: [{id: blain, wounds: 0}]}

  - name: Evac is no clearing
    rules: [chopper.evac.terrain]
    given: {turn: blain, figures: [{id: blain, at: A2}, {id: predator, at: C2}]}
    when: {player: blue, type: shoot}
    rolls: [4]
    events: [{type: missed, text: "Blain misses the Predator: rolls 4, needs 5 or 6."}]

  - name: Evac is no jungle
    rules: [chopper.evac.terrain]
    given: {figures: [{id: dutch, at: D2}]}
    when: {player: blue, type: move, path: [C2, B2, A2]}
    then: {figures: [{id: dutch, at: A2}]}
