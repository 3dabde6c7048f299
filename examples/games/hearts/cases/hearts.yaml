version: 1
game: hearts
new: {players: [ann, bob, cy, dee]}
cases:
  - name: Each is dealt 13 cards, and all must pass
    rules: [hearts.setup.deal]
    result: {to_act: [ann, bob, cy, dee]}
    views:
      - {view: {hands: {ann: 13, bob: 13, cy: 13, dee: 13}}}

  - name: Cards pass to the next player, and the 2 of clubs leads
    rules: [hearts.turn.pass, hearts.turn.open]
    given: &passing
      hands: {ann: [2C, 3C, 4C, 5C], bob: [2D, 3D, 4D, 5D], cy: [2H, 3H, 4H, 5H], dee: [2S, 3S, 4S, 5S]}
    when:
      - {player: dee, type: pass, cards: [2S, 3S, 4S]}
      - {player: ann, type: pass, cards: [4C, 3C, 2C]}
      - {player: bob, type: pass, cards: [2D, 3D, 4D]}
      - {player: cy, type: pass, cards: [2H, 3H, 4H]}
    then: {turn: bob, hands: {ann: [5C, 2S, 3S, 4S], bob: [5D, 2C, 3C, 4C]}}
    views:
      - {player: cy, view: {hands: {ann: 4, cy: [5H, 2D, 3D, 4D]}}}
    legal: [{player: bob, type: play, card: 2C}]
    not_legal: [{player: bob, type: play, card: 3C}]

  - name: A pass is three different cards of one's own
    rules: [hearts.turn.pass]
    given: *passing
    when: {player: ann, type: pass, cards: [2C, 3C]}
    refused: hearts.turn.pass
    not_legal:
      - {player: ann, type: pass, cards: [2C, 3C, 3C]}
      - {player: ann, type: pass, cards: [2C, 3C, 2D]}

  - name: A player who has the suit must follow it
    rules: [hearts.turn.play]
    given: {asked: null, hands: {ann: [2C, 9D], bob: [KC, 3D]}}
    when: [{player: ann, type: play, card: 2C}, {player: bob, type: play, card: 3D}]
    refused: hearts.turn.play
    legal: [{player: bob, type: play, card: KC}]

  - name: No points go to the first trick
    rules: [hearts.turn.clean]
    given: {asked: null, hands: {ann: [2C, 9D, 8D], bob: [QS, 4H, 3D]}}
    when: [{player: ann, type: play, card: 2C}, {player: bob, type: play, card: QS}]
    refused: hearts.turn.clean
    not_legal: [{player: bob, type: play, card: 4H}]

  - name: A hand of nothing but points may play one to the first trick
    rules: [hearts.turn.clean]
    given: {asked: null, hands: {ann: [2C, 9D], bob: [QS, 4H]}}
    when: {player: ann, type: play, card: 2C}
    legal: [{player: bob, type: play, card: QS}]

  - name: No heart is led before one has been played
    rules: [hearts.turn.break]
    given: {asked: null, played: [2C, 3C, 4C, 5C], hands: {ann: [9H, 9D]}}
    when: {player: ann, type: play, card: 9H}
    refused: hearts.turn.break

  - name: A heart may be led once one has been played
    rules: [hearts.turn.break]
    given: {asked: null, played: [2C, 3C, 4C, 5H], hands: {ann: [9H, 9D]}}
    legal: [{player: ann, type: play, card: 9H}]

  - name: The highest card of the suit led takes the trick, with its points
    rules: [hearts.turn.trick]
    given:
      <<: &fourth {asked: null, played: [2C], turn: dee, led: diamonds}
      trick: {ann: 5D, bob: 10D, cy: AH}
      hands: {dee: [QS, 2S]}
    when: {player: dee, type: play, card: QS}
    then: {turn: bob, points: {bob: 14}, trick: {exactly: {}}}

  - name: The fewest points win
    rules: [hearts.win.points]
    given:
      <<: &last-card {<<: *fourth, trick: {ann: 5D, bob: 4D, cy: 3D}}
      hands: {ann: [], bob: [], cy: [], dee: [2H]}
      points: {ann: 3, bob: 18, cy: 4, dee: 0}
    when: {player: dee, type: play, card: 2H}
    result:
      winners: [dee]
      standings: [{player: ann, place: 2, score: 4}, {player: cy, place: 2}, {player: bob, place: 4, score: 18}]

  - name: Taking every point shoots the moon
    rules: [hearts.win.moon]
    given: {<<: *last-card, hands: {ann: [], bob: [], cy: [], dee: [2H]}, points: {ann: 25}}
    when: {player: dee, type: play, card: 2H}
    result: {winners: [ann], standings: [{player: ann, score: 0}, {player: bob, place: 2, score: 26}]}

  - name: A resignation ends the deal
    rules: [hearts.end.resign]
    when: {player: cy, type: resign}
    result: {ending: resignation, winners: [ann, bob, dee]}
