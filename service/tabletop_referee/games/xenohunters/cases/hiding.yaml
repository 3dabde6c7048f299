version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: Not even an ally knows where a hidden hunter is, or what it holds
    rules: [xenohunters.hide.private-grid]
    new: {players: [red, blue, green]}
    given: {characters: [{id: armature, status: hidden, at: A3}]}
    views:
      - {player: blue, view: {characters: [{id: armature, at: null, hand: null, hand_size: 1}]}}
      - {player: green, view: {characters: [{id: armature, at: A3, hand: [motion-tracker]}]}}

  - name: With team_vision=on allies know, and the Alien still does not
    rules: [xenohunters.hide.private-grid]
    new: {players: [red, blue, green], options: {team_vision: "on"}}
    given: {characters: [{id: armature, status: hidden, at: A3}]}
    views:
      - {player: blue, view: {characters: [{id: armature, at: A3, hand: [motion-tracker]}, {id: alien, at: null}]}}
      - {player: red, view: {characters: [{id: armature, at: null, hand: null}]}}

  - name: A sneaker that stays in a Spawn's sight stays visible
    rules: [xenohunters.hide.vanish]
    given: {characters: [{id: warlord, at: E10}, {id: purple-1, at: E6}]}
    when: {player: blue, type: sneak, character: warlord, path: [E11, E12]}
    then: {characters: [{id: warlord, status: visible, at: E12}]}

  - name: A sneaker vanishes behind the first wall, and the rest of its path is secret
    rules: [xenohunters.hide.vanish-point, xenohunters.hide.vanish]
    given: {characters: [{id: warlord, at: E12}, {id: purple-1, at: E6}]}
    when: {player: blue, type: sneak, character: warlord, path: [D12, C12, B12]}
    then: {characters: [{id: warlord, status: hidden, at: B12, last_seen: [D12]}]}
    events:
      - {type: moved, path: [D12], seen_by: null}
      - {type: vanished, at: D12}
      - {type: moved, path: [C12, B12], seen_by: [blue]}

  - name: "Unseen watcher: the hidden Alien keeps nobody in view"
    rules: [xenohunters.hide.watchers, xenohunters.move.standing-still]
    given: {characters: [{id: ironclad, at: E10}, {id: alien, at: E6}]}
    when: {player: blue, type: sneak, character: ironclad}
    then: {characters: [{id: ironclad, status: hidden, at: E10}]}

  - name: A hidden hunter may sneak right past a Spawn
    rules: [xenohunters.hide.sight-never-reveals]
    given: {characters: [{id: warlord, status: hidden, at: E7}, {id: purple-1, at: F8}]}
    when: {player: blue, type: sneak, character: warlord, path: [E8, E9]}
    then: {characters: [{id: warlord, status: hidden, at: E9}]}

  - name: A hunter revealed under a Spawn gives way to the first of the nearest squares
    rules: [xenohunters.hide.contested-reveal]
    given: {characters: [{id: warlord, status: hidden, at: B2}, {id: purple-1, at: B2}]}
    when: {player: blue, type: sprint, character: warlord}
    then: {characters: [{id: warlord, status: visible, at: A2}]}
    events: [{type: revealed, at: B2}, {type: displaced, from: B2, to: A2}]

  - name: Two revealed on one square are placed in roster order
    rules: [xenohunters.hide.contested-reveal, xenohunters.combat.reveals-target]
    given:
      phase: xenos
      characters:
        - {id: caduceus, status: hidden, at: B3}
        - {id: armature, status: hidden, at: B3}
        - {id: purple-1, at: B2}
    when: {player: red, type: bite, character: purple-1, at: B3}
    rolls: [1]
    then: {characters: [{id: armature, status: visible, at: B3}, {id: caduceus, status: visible, at: A3}]}

  - name: With nowhere to give way to, a revealed hunter shares
    rules: [xenohunters.hide.contested-reveal, xenohunters.move.one-per-square]
    given:
      destroyed: [armoury]
      seals: [{id: B10, damage: 0}, {id: D8, damage: 0}, {id: A6, damage: 0}]
      eggs: [A7, A8, A9, B6, B7, B8]
      characters:
        - {id: warlord, status: hidden, at: B9}
        - {id: purple-1, at: B9}
        - {id: purple-2, at: B5}
        - {id: purple-3, at: C6}
        - {id: armature, at: C7}
        - {id: ironclad, at: C8}
        - {id: caduceus, at: C9}
    when: {player: blue, type: sprint, character: warlord}
    then: {characters: [{id: warlord, status: visible, at: B9, crowded: true}, {id: purple-1, at: B9}]}

  - name: Sight runs any distance through open doors, characters and eggs
    rules: [xenohunters.sight.line, xenohunters.combat.ranged]
    given:
      eggs: [B8]
      characters: [{id: warlord, at: B1}, {id: armature, at: B3}, {id: purple-2, at: B5}, {id: purple-1, at: B14}]
    legal: [{player: blue, type: use, character: warlord, card: pulse-rifle, target: purple-1}]

  - name: A seal blocks sight
    rules: [xenohunters.sight.line, xenohunters.combat.ranged]
    given: {seals: [{id: B10, damage: 0}], characters: [{id: warlord, at: B1}, {id: purple-1, at: B14}]}
    when: {player: blue, type: use, character: warlord, card: pulse-rifle, target: purple-1}
    refused: xenohunters.combat.ranged
    legal: [{player: blue, type: use, character: warlord, card: pulse-rifle, at: B10, target: seal}]

  - name: A wall that the line cuts blocks it, and one corner does not
    rules: [xenohunters.sight.line]
    given: {characters: [{id: warlord, at: F8}]}
    legal: [{player: blue, type: use, character: warlord, card: pulse-rifle, at: E9}]
    not_legal:
      - {player: blue, type: use, character: warlord, card: pulse-rifle, at: F11}
      - {player: blue, type: use, character: warlord, card: pulse-rifle, at: E10}
