version: 1
game: xenohunters
new:
  # red plays the Xenos. blue has Warlord and Ironclad, and green has Armature and Caduceus.
  players: [red, blue, green]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: Hunters pass to an ally, who may use them even after ending the phase
    rules: [xenohunters.end.resign]
    when: [{player: green, type: done}, {player: blue, type: resign}]
    then: {phase: hunters, characters: [{id: warlord, player: green}, {id: ironclad, player: green}]}
    result: {to_act: [green]}

  - name: The ally answers a Sense in their place
    rules: [xenohunters.end.resign]
    given: {phase: xenos, characters: [{id: warlord, status: hidden, at: F7}]}
    when: [{player: red, type: sense, character: alien, target: warlord}, {player: blue, type: resign}]
    then: {pending: [{player: green, type: sense, character: warlord}]}

  - name: A Xeno's player who resigns does not come to see the hunters' secrets
    rules: [xenohunters.end.resign]
    new: {setup: {alien: red, spawn: green}, options: {team_vision: "on"}}
    given: {characters: [{id: warlord, status: hidden, at: F7}]}
    when: {player: red, type: resign}
    then: {characters: [{id: alien, player: green}]}
    views: [{player: red, view: {characters: [{id: warlord, at: null, hand: []}, {id: alien, at: null}]}}]

  - name: With no Xeno player left the hunters win, with no medal before a meltdown
    rules: [xenohunters.end.resign]
    when: {player: red, type: resign}
    then: {outcome: {winner: hunters, ending: resignation, medal: null}}
    events: [{type: ended, rule: xenohunters.end.resign}]
    result: {finished: true, winners: [blue, green]}

  - name: With no hunter player left the Xenos win, under the first rules too
    rules: [xenohunters.end.resign]
    rules_version: 1
    when: [{player: blue, type: resign}, {player: green, type: resign}]
    result: {finished: true, winners: [red]}

  - name: The Alien cannot take Bronze away by resigning in a meltdown
    rules: [xenohunters.end.resign]
    given: &burning
      destroyed: [reactor-hall]
      burning: [reactor-hall]
      characters: [{id: warlord, at: A6}, {id: armature, at: A7}, {id: ironclad, at: A8}, {id: caduceus, at: A9}]
    when: &alien-resigns {player: red, type: resign}
    then: {outcome: {winner: hunters, medal: bronze, escaped: []}, characters: [{id: warlord, status: visible}]}

  - name: "Version 2: it can"
    rules: [xenohunters.end.resign]
    rules_version: 2
    given: *burning
    when: *alien-resigns
    then: {outcome: {winner: hunters, medal: null}}

  - name: Four who are aboard have not yet warped, and are not given Gold
    rules: [xenohunters.end.resign]
    given: {destroyed: [reactor-hall], burning: [reactor-hall]}
    when: *alien-resigns
    then: {outcome: {medal: bronze}}

  - name: A hunter whom the fire has cut off is not saved by it
    rules: [xenohunters.end.resign]
    new: {setup: {campaign: {version: 1}}}
    # With the dock gone, nobody on the Station can reach the Starship.
    given:
      destroyed: [reactor-hall, dock]
      burning: [reactor-hall]
      characters: [{id: warlord, at: A6}]
    when: *alien-resigns
    then: {outcome: {medal: bronze}, campaign: {dead: [warlord]}}

  - name: Nor is one that has no move before its room burns
    rules: [xenohunters.end.resign]
    new: {setup: {campaign: {version: 1}}}
    given:
      phase: xenos
      destroyed: [reactor-hall]
      burning: [reactor-hall]
      characters: [{id: warlord, at: J9}, {id: ironclad, at: A6}]
    when: *alien-resigns
    then: {campaign: {dead: [warlord]}}

  - name: Xenos whom a meltdown has beaten do not win because the hunters leave
    rules: [xenohunters.end.resign]
    given: *burning
    when: &hunters-resign [{player: blue, type: resign}, {player: green, type: resign}]
    result: {finished: true, winners: []}

  - name: "Version 2: they do"
    rules: [xenohunters.end.resign]
    rules_version: 2
    given: *burning
    when: *hunters-resign
    result: {finished: true, winners: [red]}

  - name: Resigning saves no hunter on the Station for the next mission
    rules: [xenohunters.end.resign]
    new: {setup: {campaign: {version: 1}}}
    given: &one-ashore {characters: [{id: ironclad, at: A6}]}
    when: *hunters-resign
    then: {campaign: {dead: [ironclad]}}
    result: {winners: [red]}

  - name: "Version 2: it saves them all"
    rules: [xenohunters.end.resign]
    rules_version: 2
    new: {setup: {campaign: {version: 1}}}
    given: *one-ashore
    when: *hunters-resign
    then: {campaign: {dead: []}}
