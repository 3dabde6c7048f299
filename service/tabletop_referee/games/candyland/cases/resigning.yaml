version: 1
game: candyland
new: {players: [a, b, c]}
cases:
  - name: One who resigns out of turn leaves the track
    rules: [candyland.win.resign]
    when: {player: b, type: resign}
    events: [{type: resigned, player: b, rule: candyland.win.resign}]
    then: {resigned: [b], turn: a, units: {exactly: [{id: 1, player: a, space: 0}, {id: 3, player: c, space: 0}]}}

  - name: Their turns are passed over
    rules: [candyland.win.resign]
    when: [{player: b, type: resign}, {player: a, type: draw}]
    rolls: [red]
    then: {turn: c}

  - name: A card that was waiting for its player is lost
    rules: [candyland.win.resign]
    new: {options: {units_per_player: 2}}
    when: [{player: a, type: draw}, {player: a, type: resign}]
    rolls: [red]
    then: {turn: b, pending: null}

  - name: The last player left wins
    rules: [candyland.win.resign]
    when: [{player: c, type: resign}, {player: a, type: resign}]
    events: [{type: won, player: b, rule: candyland.win.resign}]
    result:
      winners: [b]
      ending: resignation
      standings: [{player: b, place: 1}, {player: a, place: 2}, {player: c, place: 2}]

  - name: One who plays alone and resigns has not won
    rules: [candyland.win.resign]
    new: {players: [a]}
    when: {player: a, type: resign}
    result: {finished: true, winners: []}

  - name: Nobody resigns twice
    rules: [candyland.win.resign]
    when: [{player: b, type: resign}, {player: b, type: resign}]
    refused: candyland.win.resign
