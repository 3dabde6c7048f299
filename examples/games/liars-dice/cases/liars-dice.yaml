version: 1
game: liars-dice
new:
  players: [ann, bob]
  rolls: [2, 2, 3, 5, 6, 1, 2, 4, 4, 6]
cases:
  - name: Each player sees only their own cup
    rules: [liars-dice.turn.shake]
    views:
      - {player: bob, view: {cups: {ann: 5, bob: [1, 2, 4, 4, 6]}}}
      - {view: {cups: {ann: 5, bob: 5}}}

  - name: A raise names more dice, or as many of a higher face
    rules: [liars-dice.turn.bid, liars-dice.turn.raise]
    when: [{player: ann, type: bid, count: 2, face: 4}, {player: bob, type: bid, count: 2, face: 3}]
    refused: liars-dice.turn.raise
    legal: [{player: bob, type: bid, count: 2, face: 5}, {player: bob, type: bid, count: 3, face: 1}]

  - name: No bid names more dice than are in play
    rules: [liars-dice.turn.limit]
    when: {player: ann, type: bid, count: 11, face: 2}
    refused: liars-dice.turn.limit

  - name: A bid that is exactly met costs the challenger a die
    rules: [liars-dice.turn.challenge]
    when: [{player: ann, type: bid, count: 3, face: 2}, {player: bob, type: challenge}]
    rolls: [1, 1, 1, 1, 1, 6, 6, 6, 6]
    events: [{text: bob challenges ann's 3 twos.}]
    then: {turn: bob, bid: null, dice: {ann: 5, bob: 4}, cups: {bob: [6, 6, 6, 6]}}

  - name: A bid that falls short costs the bidder a die
    rules: [liars-dice.turn.challenge]
    when: [{player: ann, type: bid, count: 4, face: 2}, {player: bob, type: challenge}]
    rolls: [1, 1, 1, 1, 6, 6, 6, 6, 6]
    then: {turn: ann, dice: {ann: 4, bob: 5}}

  - name: The last player with dice wins
    rules: [liars-dice.win.last]
    given: {dice: {ann: 1}, cups: {ann: [3]}}
    when: [{player: ann, type: bid, count: 1, face: 5}, {player: bob, type: challenge}]
    result: {finished: true, winners: [bob]}
