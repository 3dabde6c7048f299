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

  - name: With no Xeno player left the hunters win, with no medal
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
