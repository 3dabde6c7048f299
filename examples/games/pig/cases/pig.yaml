version: 1
game: pig
new: {players: [ann, bob]}
cases:
  - name: Rolls add up, and the turn goes on
    rules: [pig.turn.roll]
    when: [{player: ann, type: roll}, {player: ann, type: roll}]
    rolls: [4, 6]
    then: {turn: ann, at_stake: 10}

  - name: A 1 loses the stake, but not the score
    rules: [pig.turn.bust]
    given: {at_stake: 18, scores: {ann: 30}}
    when: {player: ann, type: roll}
    rolls: [1]
    then: {turn: bob, at_stake: 0, scores: {ann: 30}}

  - name: Holding scores the stake
    rules: [pig.turn.hold]
    given: {at_stake: 18, scores: {ann: 30}}
    when: {player: ann, type: hold}
    then: {turn: bob, at_stake: 0, scores: {ann: 48}}

  - name: Nobody holds before rolling
    rules: [pig.turn.roll-first]
    when: {player: ann, type: hold}
    refused: pig.turn.roll-first

  - name: A score of exactly 100 wins
    rules: [pig.win.goal]
    given: {at_stake: 2, scores: {ann: 98}}
    when: {player: ann, type: hold}
    result: {finished: true, winners: [ann]}

  - name: Nobody rolls out of turn
    rules: [pig.turn.order]
    when: {player: bob, type: roll}
    refused: pig.turn.order

  - name: The next player does not inherit the stake of one who resigns
    rules: [pig.end.resign]
    new: {players: [ann, bob, cy]}
    given: {at_stake: 18}
    when: {player: ann, type: resign}
    then: {turn: bob, at_stake: 0}
