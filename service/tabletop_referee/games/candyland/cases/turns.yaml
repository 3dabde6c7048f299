version: 1
game: candyland
cases:
  - name: Every unit starts before the track
    rules: [candyland.setup.start]
    new: {players: [a, b, c, d]}
    then:
      turn: a
      units: [{player: a, space: 0}, {player: b, space: 0}, {player: c, space: 0}, {player: d, space: 0}]

  - name: Five cannot play
    rules: [candyland.setup.start]
    new: {players: [a, b, c, d, e]}
    refused: candyland.setup.start

  - name: Turns go round in seat order
    rules: [candyland.turn.order]
    new: {players: [a, b, c]}
    when: [{player: a, type: draw}, {player: b, type: draw}, {player: c, type: draw}]
    rolls: [red, red, red]
    result: {to_act: [a]}

  - name: Nobody draws out of turn
    rules: [candyland.turn.order]
    when: {player: blue, type: draw}
    refused: candyland.turn.order

  - name: Nobody moves without a card
    rules: [candyland.card.reveal]
    when: {player: red, type: move, unit: 1}
    refused: candyland.card.reveal

  - name: The last card is discarded with no shuffle yet
    rules: [candyland.card.reveal, candyland.deck.reshuffle]
    given: {deck: [green]}
    when: {player: red, type: draw}
    rolls: [green]
    then: {deck: []}
    no_events: [{type: reshuffled}]

  - name: The next draw shuffles all 66 cards, that one included
    rules: [candyland.deck.reshuffle]
    given: {deck: [molasses-swamp]}
    when: [{player: red, type: draw}, {player: blue, type: draw}]
    rolls: [molasses-swamp, molasses-swamp]
    then: {units: [{player: red, space: 124}, {player: blue, space: 124}]}
    result: {rolls: [{sides: 1}, {sides: 66}]}
    events: [{type: drew}, {type: reshuffled}, {type: drew}]

  - name: A table may shuffle before every draw
    rules: [candyland.deck.reshuffle]
    new: {options: {reshuffle: every-draw}}
    when: [{player: red, type: draw}, {player: blue, type: draw}]
    rolls: [cherry-pit-falls, cherry-pit-falls]
    then: {units: [{player: red, space: 49}, {player: blue, space: 49}]}
    result: {rolls: [{sides: 66}, {sides: 66}]}

  - name: On the rulebook's board Molasses Swamp holds nobody
    rules: [candyland.sticky.until-colour]
    given: {units: [{player: red, space: 124}]}
    when: {player: red, type: draw}
    rolls: [cherry-pit-falls]
    then: {units: [{player: red, space: 49}]}

  - name: On the 1962 board it does
    rules: [candyland.sticky.until-colour]
    new: {board: "1962"}
    given: {units: [{player: red, space: 124}]}
    when: {player: red, type: draw}
    rolls: [candy-hearts]
    then: {units: [{player: red, space: 124}]}

  - name: Rainbow Trail leads from 5 to 59 on the 1984 board
    rules: [candyland.shortcut.take]
    new: {board: "1984"}
    when: {player: red, type: draw}
    rolls: [orange]
    then: {units: [{player: red, space: 59}]}

  - name: On the 2004 board a player alone loses a turn to licorice and draws on
    rules: [candyland.sticky.lose-turn]
    new: {board: "2004", players: [red]}
    given: {units: [{player: red, space: 45}]}
    when: {player: red, type: draw}
    rolls: [red]
    then: {units: [{player: red, space: 46, resting: false}]}
    events: [{type: stuck}, {type: skipped}]

  - name: A unit past home is impossible
    rules: [candyland.move.on-map]
    given: {units: [{player: red, space: 138}]}
    refused: candyland.move.on-map
    says: [/state/units/0/space]
