version: 1
game: candyland

# Red is on 1, 7, 13 and so on up to 55, and home is 60. The meadow is 9 and the mill 40. A shortcut leads from 5 to 20.
# Red 25 holds a unit until red is drawn, and blue 28 for one turn.
new:
  components:
    track: [
      {terrain: red}, {terrain: purple}, {terrain: yellow},
        {terrain: blue}, {terrain: orange, shortcut: 20}, {terrain: green},
      {terrain: red}, {terrain: purple}, {name: meadow},
        {terrain: blue}, {terrain: orange}, {terrain: green},
      {terrain: red}, {terrain: purple}, {terrain: yellow},
        {terrain: blue}, {terrain: orange}, {terrain: green},
      {terrain: red}, {terrain: purple}, {terrain: yellow},
        {terrain: blue}, {terrain: orange}, {terrain: green},
      {terrain: red, sticky: until-terrain}, {terrain: purple}, {terrain: yellow},
        {terrain: blue, sticky: one-turn}, {terrain: orange}, {terrain: green},
      {terrain: red}, {terrain: purple}, {terrain: yellow},
        {terrain: blue}, {terrain: orange}, {terrain: green},
      {terrain: red}, {terrain: purple}, {terrain: yellow},
        {name: mill}, {terrain: orange}, {terrain: green},
      {terrain: red}, {terrain: purple}, {terrain: yellow},
        {terrain: blue}, {terrain: orange}, {terrain: green},
      {terrain: red}, {terrain: purple}, {terrain: yellow},
        {terrain: blue}, {terrain: orange}, {terrain: green},
      {terrain: red}, {terrain: purple}, {terrain: yellow},
        {terrain: blue}, {terrain: orange}, {name: home},
    ]
    deck:
      - {terrain: red, copies: 3}
      - {terrain: blue, copies: 2}
      - {terrain: orange, copies: 1}
      - {terrain: red, count: 2, copies: 2}
      - {name: meadow, copies: 1}
      - {name: mill, copies: 1}

cases:
  - name: A single red takes a unit from red to the next red, even if another is there
    rules: [candyland.cost.matching, candyland.cost.other, candyland.cost.stop-at-zero, candyland.move.share-spaces]
    given: {units: [{id: 1, space: 7}, {id: 2, space: 13}]}
    when: &draw {player: red, type: draw}
    rolls: [red]
    then: {turn: blue, units: [{id: 1, space: 13}, {id: 2, space: 13}]}
    events: [{type: drew, card: red}, {type: moved, from: 7, to: 13}]

  - name: A double red is worth two red spaces
    rules: [candyland.card.allowance, candyland.move.stepwise, candyland.move.forward-only]
    given: {units: [{id: 1, space: 7}]}
    when: *draw
    rolls: [double-red]
    then: {units: [{id: 1, space: 19}, {id: 2, space: 0}]}

  - name: With one red left, a double red goes home and wins
    rules: [candyland.move.full-allowance, candyland.move.home, candyland.win.home]
    given: {units: [{id: 1, space: 50}]}
    when: *draw
    rolls: [double-red]
    then: {units: [{id: 1, space: 60}]}
    result: {finished: true, winners: [red], to_act: []}

  - name: With one red left, a single red stops on it
    rules: [candyland.move.not-over]
    given: {units: [{id: 1, space: 50}]}
    when: *draw
    rolls: [red]
    then: {units: [{id: 1, space: 55}]}
    result: {finished: false, winners: []}

  - name: Nobody draws once the game is won
    rules: [candyland.win.home]
    given: {turn: blue, units: [{id: 1, space: 60}]}
    when: {player: blue, type: draw}
    refused: candyland.win.home

  - name: With an exact finish, a double is wasted when only home is left
    rules: [candyland.move.home]
    new: {options: {finish: exact}}
    given: {units: [{id: 1, space: 56}]}
    when: *draw
    rolls: [double-red]
    then: {turn: blue, units: [{id: 1, space: 56}]}
    events: [{type: wasted}]

  - name: With an exact finish, home takes the last point as any colour
    rules: [candyland.move.home]
    new: {options: {finish: exact}}
    given: {units: [{id: 1, space: 50}]}
    when: *draw
    rolls: [double-red]
    result: {winners: [red]}

  - name: A named card carries a unit forward past everything
    rules: [candyland.direct.named-space]
    when: *draw
    rolls: [mill]
    then: {units: [{id: 1, space: 40}]}

  - name: A named card sends a unit back
    rules: [candyland.direct.named-space, candyland.direct.backward]
    given: {units: [{id: 1, space: 58}]}
    when: *draw
    rolls: [meadow]
    then: {units: [{id: 1, space: 9}]}

  - name: A unit on the named space stays, and the turn ends
    rules: [candyland.direct.backward]
    given: {units: [{id: 1, space: 9}]}
    when: *draw
    rolls: [meadow]
    then: {turn: blue, units: [{id: 1, space: 9}]}

  - name: A table may ignore cards that point backward
    rules: [candyland.direct.backward]
    new: {options: {backward_cards: ignore}}
    given: {units: [{id: 1, space: 58}]}
    when: *draw
    rolls: [meadow]
    then: {turn: blue, units: [{id: 1, space: 58}]}

  - name: Stopping on a shortcut takes it
    rules: [candyland.shortcut.take]
    when: *draw
    rolls: [orange]
    then: {units: [{id: 1, space: 20}]}
    events: [{type: moved, from: 0, to: 5}, {type: moved, from: 5, to: 20, rule: candyland.shortcut.take}]

  - name: Passing a shortcut does not
    rules: [candyland.shortcut.take]
    when: *draw
    rolls: [double-red]
    then: {units: [{id: 1, space: 7}]}

  - name: A stuck unit loses other colours and named cards
    rules: [candyland.sticky.until-colour]
    new: {players: [red]}
    given: {units: [{id: 1, space: 19}], deck: [red, blue, mill, orange]}
    when: [*draw, *draw, *draw]
    rolls: [red, blue, mill]
    then: {units: [{id: 1, space: 25}], deck: [orange]}
    events: [{type: stuck, space: 25}, {type: wasted, card: blue}, {type: wasted, card: mill}]

  - name: Its own colour frees a stuck unit for the card's whole move
    rules: [candyland.sticky.until-colour]
    given: {units: [{id: 1, space: 25}]}
    when: *draw
    rolls: [double-red]
    then: {units: [{id: 1, space: 37}]}

  - name: A one-turn space costs one draw, and then any card moves the unit
    rules: [candyland.sticky.lose-turn]
    given: {units: [{id: 1, space: 26}]}
    when: [*draw, {player: blue, type: draw}, {player: blue, type: draw}, *draw]
    rolls: [blue, red, red, orange]
    then: {turn: blue, units: [{id: 1, space: 29}, {id: 2, space: 7}]}
    events: [{type: stuck, space: 28}, {type: skipped, player: red}]

  - name: A resting unit sits out while its fellow moves, and is then free
    rules: [candyland.sticky.lose-turn]
    new: &pairs {options: {units_per_player: 2}}
    given: {units: [{id: 1, space: 28, resting: true}]}
    when: *draw
    rolls: [red]
    then: {units: [{id: 1, space: 28, resting: false}, {id: 2, space: 1}]}

  - name: The only free unit goes back with no decision
    rules: [candyland.units.choose]
    new: {options: {units_per_player: 3}}
    given: {units: [{id: 1, space: 60}, {id: 2, space: 25}, {id: 3, space: 58}]}
    when: *draw
    rolls: [meadow]
    then: {turn: blue, pending: null, units: [{id: 1, space: 60}, {id: 2, space: 25}, {id: 3, space: 9}]}

  - name: With two free units the player must pick one
    rules: [candyland.units.choose]
    new: *pairs
    when: *draw
    rolls: [meadow]
    then: {turn: red, pending: meadow}
    legal: [{player: red, type: move, unit: 1}, {player: red, type: move, unit: 2}]
    not_legal: [*draw, {player: red, type: move, unit: 1, to: 8}]

  - name: An opponent's unit cannot be picked
    rules: [candyland.move.own-units]
    new: *pairs
    when: [*draw, {player: red, type: move, unit: 3}]
    rolls: [meadow]
    refused: candyland.move.own-units

  - name: One unit home of two is no win
    rules: [candyland.win.home]
    new: *pairs
    given: {units: [{id: 1, space: 58}]}
    when: [*draw, {player: red, type: move, unit: 1}]
    rolls: [red]
    then: {units: [{id: 1, space: 60}]}
    result: {finished: false, to_act: [blue]}

  - name: A unit may not slide on after its last point
    rules: [candyland.cost.stop-at-zero]
    new: *pairs
    given: {units: [{id: 1, space: 7}]}
    when: [*draw, {player: red, type: move, unit: 1, to: 18}]
    rolls: [red]
    refused: candyland.cost.stop-at-zero

  - name: A unit may not take a second red on a single
    rules: [candyland.move.not-over]
    new: *pairs
    when: [*draw, {player: red, type: move, unit: 1, to: 7}]
    rolls: [red]
    refused: candyland.move.not-over

  - name: A unit may not stop at the first red on a double
    rules: [candyland.move.full-allowance]
    new: *pairs
    when: [*draw, {player: red, type: move, unit: 1, to: 1}]
    rolls: [double-red]
    refused: candyland.move.full-allowance

  - name: A colour card may not be played backward
    rules: [candyland.move.forward-only]
    new: *pairs
    given: {units: [{id: 1, space: 8}]}
    when: [*draw, {player: red, type: move, unit: 1, to: 7}]
    rolls: [red]
    refused: candyland.move.forward-only

  - name: A unit may not go past the end of the track
    rules: [candyland.move.on-map]
    new: *pairs
    given: {units: [{id: 1, space: 58}]}
    when: [*draw, {player: red, type: move, unit: 1, to: 61}]
    rolls: [red]
    refused: candyland.move.on-map

  - name: Doubling back gives a choice of two reds
    rules: [candyland.move.any-direction]
    new: &any-way {options: {direction: any}}
    given: {units: [{id: 1, space: 8}]}
    when: *draw
    rolls: [double-red]
    then: {pending: double-red}
    legal: [{player: red, type: move, unit: 1, to: 13}, {player: red, type: move, unit: 1, to: 19}]

  - name: The player must say which
    rules: [candyland.move.auto-end]
    new: *any-way
    given: {units: [{id: 1, space: 8}]}
    when: [*draw, {player: red, type: move, unit: 1}]
    rolls: [double-red]
    refused: candyland.move.auto-end
    says: [13, 19]

  - name: Even when doubling back, a unit ends closer to home
    rules: [candyland.move.closer]
    new: *any-way
    given: {units: [{id: 1, space: 8}]}
    when: [*draw, {player: red, type: move, unit: 1, to: 7}]
    rolls: [double-red]
    refused: candyland.move.closer

  - name: A single red leaves nothing to decide
    rules: [candyland.move.auto-end]
    new: *any-way
    given: {units: [{id: 1, space: 8}]}
    when: *draw
    rolls: [red]
    then: {turn: blue, units: [{id: 1, space: 13}]}
