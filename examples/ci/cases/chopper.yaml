# What one mod relies on. docs/cases.md has the format.
version: 1
game: chopper
rules_version: 1
cases:
  - name: Dutch cannot reach the Predator from his start
    when: {player: blue, type: shoot}
    refused: chopper.ranged.range

  - name: A dying Soldier still strikes back
    given: {turn: predator, figures: [{id: predator, at: D4}, {id: mac, at: D4, wounds: 1}]}
    when: {player: red, type: melee, target: mac}
    rolls: [6, 6]
    then: {figures: [{id: mac, status: dead}, {id: predator, wounds: 1}]}
