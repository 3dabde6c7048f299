version: 1
game: xenohunters
new:
  # red plays the Xenos and blue the hunters, who are dealt these cards in roster order.
  players: [red, blue]
  setup: {eggs: [DUCTS]}
  rolls: [pulse-rifle, motion-tracker, cutting-torch, medkit]
cases:
  - name: A finished mission joins the record, with those left behind among the dead
    rules: [xenohunters.campaign.scope]
    new: {setup: {campaign: {version: 1}}}
    given:
      destroyed: [reactor-hall]
      burning: [reactor-hall]
      characters: [{id: warlord, at: B18}, {id: ironclad, at: A1}]
    when: {player: blue, type: warp, character: warlord}
    then: {campaign: {missions: [{winner: hunters, medal: silver}], dead: [ironclad], runs: []}}

  - name: The record picks the next mission, which the dead miss without leaving Spawn
    rules: [xenohunters.campaign.no-return, xenohunters.campaign.scope]
    new:
      rolls: null
      setup: {eggs: [DUCTS, DUCTS], campaign: {missions: [{winner: hunters, ending: escape}], dead: [ironclad]}}
    when: {player: blue, type: sneak, character: ironclad}
    refused: xenohunters.turn.control
    says: ["only warlord, armature, caduceus, alien, purple-1, purple-2 and purple-3"]
    then: {board: carousel}

  - name: A dead hunter cannot be given a seat
    rules: [xenohunters.campaign.no-return]
    new:
      rolls: null
      setup:
        hunters: [{id: ironclad, player: blue}]
        campaign: {missions: [{winner: hunters, ending: escape}], dead: [ironclad]}
    refused: xenohunters.campaign.no-return

  - name: A campaign with no hunter left is over
    rules: [xenohunters.campaign.no-return]
    new:
      rolls: null
      setup:
        campaign: {missions: [{winner: xenos, ending: hunters-dead}], dead: [warlord, armature, ironclad, caduceus]}
    refused: xenohunters.campaign.no-return

  - name: Missions are played in order
    rules: [xenohunters.campaign.scope]
    new: {board: "003", rolls: null, setup: {campaign: {missions: [{winner: hunters, ending: escape}]}}}
    refused: xenohunters.campaign.scope

  - name: An absent hunter rules out Gold
    rules: [xenohunters.campaign.scope]
    new:
      rolls: null
      setup: {eggs: [DUCTS, DUCTS], campaign: {missions: [{winner: hunters, ending: escape}], dead: [ironclad]}}
    given: {destroyed: [hub], burning: [hub], characters: [{id: warlord, at: F1}]}
    when: {player: blue, type: warp, character: warlord}
    then: {outcome: {medal: silver}, campaign: {dead: [ironclad]}}

  - name: Four wins are a Hunter Run
    rules: [xenohunters.campaign.runs]
    new:
      rolls: null
      setup:
        eggs: [DUCTS, DUCTS, DUCTS, DUCTS]
        campaign:
          missions:
            - {winner: hunters, ending: escape}
            - {winner: hunters, ending: escape}
            - {winner: hunters, ending: escape}
    given: {bombs: [DUCTS], characters: [{id: ironclad, hand: [detonator]}]}
    when: {player: blue, type: use, character: ironclad, card: detonator, at: DUCTS}
    then: {campaign: {runs: [hunter-run]}}

  - name: Four Exterminations are an Extinction Run too
    rules: [xenohunters.campaign.runs]
    new:
      rolls: null
      setup:
        eggs: [DUCTS, DUCTS, DUCTS, DUCTS]
        campaign:
          missions:
            - {winner: hunters, ending: xenos-dead, extermination: true}
            - {winner: hunters, ending: xenos-dead, extermination: true}
            - {winner: hunters, ending: xenos-dead, extermination: true}
    given: {bombs: [DUCTS], characters: [{id: ironclad, hand: [detonator]}]}
    when: {player: blue, type: use, character: ironclad, card: detonator, at: DUCTS}
    then: {campaign: {runs: [hunter-run, extinction-run]}}

  - name: One mission not won spoils both
    rules: [xenohunters.campaign.runs]
    new:
      rolls: null
      setup:
        eggs: [DUCTS, DUCTS, DUCTS, DUCTS]
        campaign:
          missions:
            - {winner: nobody, ending: retreat}
            - {winner: hunters, ending: escape}
            - {winner: hunters, ending: escape}
    given: {bombs: [DUCTS], characters: [{id: ironclad, hand: [detonator]}]}
    when: {player: blue, type: use, character: ironclad, card: detonator, at: DUCTS}
    then: {campaign: {runs: []}}

  - name: A mission that the Alien gave up before a meltdown makes no Hunter Run
    rules: [xenohunters.campaign.runs]
    new: &three-won
      rolls: null
      setup:
        eggs: [DUCTS, DUCTS, DUCTS, DUCTS]
        campaign: {missions: [&bronze {winner: hunters, ending: resignation, medal: bronze}, *bronze, *bronze]}
    when: &alien-resigns {player: red, type: resign}
    then: {campaign: {runs: []}}

  - name: "Version 2: it does"
    rules: [xenohunters.campaign.runs]
    rules_version: 2
    new: *three-won
    when: *alien-resigns
    then: {board: "004", campaign: {runs: [hunter-run]}}

  - name: The Alien cannot spoil a Hunter Run by giving up in a meltdown
    rules: [xenohunters.campaign.runs, xenohunters.end.resign]
    new: *three-won
    given: {destroyed: [port-engine], burning: [port-engine]}
    when: *alien-resigns
    then: {campaign: {runs: [hunter-run]}}

  - name: Six seats go on after a death, and two of them share the starting Spawn
    rules: [xenohunters.setup.seats]
    new: &six-seats
      players: [a, b, c, d, e, f]
      rolls: null
      setup: {eggs: [DUCTS, DUCTS], campaign: {missions: [{winner: hunters, ending: escape}], dead: [ironclad]}}
    then: {characters: [{id: caduceus, player: d}, {id: purple-1, player: e}, {id: purple-2, player: f}]}

  - name: "Version 2: the campaign stops there"
    rules: [xenohunters.setup.seats]
    rules_version: 2
    new: *six-seats
    refused: xenohunters.setup.seats

  - name: With one hunter left, the sixth seat watches and shares its fate
    rules: [xenohunters.setup.seats]
    new:
      players: [a, b, c, d, e, f]
      rolls: null
      setup:
        eggs: [DUCTS, DUCTS]
        campaign: {missions: [{winner: hunters, ending: escape}], dead: [armature, ironclad, caduceus]}
    given: {destroyed: [hub], burning: [hub], characters: [{id: warlord, at: F1}]}
    when: {player: b, type: warp, character: warlord}
    result: {winners: [b, f]}
