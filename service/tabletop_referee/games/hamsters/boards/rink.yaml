name: The rink
source: The rulebook draws no arena, so this one is ours.

#    A B C D E F G H I J K L M
rows:
  - "- - - . . . . . . . - - -"  # 1
  - " - - . O . . . . O . - - "  # 2
  - "- - . . . . # . . . . - -"  # 3
  - " - . . . * . . * . . . - "  # 4
  - "- . . # . . D . . # . . -"  # 5
  - " . . . . E f e C . . . . "  # 6
  - ". O . * . a O d . * . O ."  # 7
  - " . . . . F b c B . . . . "  # 8
  - "- . . # . . A . . # . . -"  # 9
  - " - . . . * . . * . . . - "  # 10
  - "- - . . . . # . . . . - -"  # 11
  - " - - . O . . . . O . - - "  # 12
  - "- - - . . . . . . . - - -"  # 13

legend:
  - {symbol: ".", terrain: ice}
  - {symbol: "#", terrain: wall}
  - {symbol: O, terrain: pit}
  - {symbol: "*", terrain: pad}
  - {symbol: a, terrain: slope, direction: east}
  - {symbol: b, terrain: slope, direction: north-east}
  - {symbol: c, terrain: slope, direction: north-west}
  - {symbol: d, terrain: slope, direction: west}
  - {symbol: e, terrain: slope, direction: south-west}
  - {symbol: f, terrain: slope, direction: south-east}
  - {symbol: A, terrain: pusher, direction: east}
  - {symbol: B, terrain: pusher, direction: north-east}
  - {symbol: C, terrain: pusher, direction: north-west}
  - {symbol: D, terrain: pusher, direction: west}
  - {symbol: E, terrain: pusher, direction: south-west}
  - {symbol: F, terrain: pusher, direction: south-east}

starts:
  - - {at: K4, facing: west}
    - {at: B10, facing: east}
  - - {at: K4, facing: west}
    - {at: B4, facing: south-east}
    - {at: G13, facing: north-east}
  - - {at: K4, facing: west}
    - {at: G1, facing: south-west}
    - {at: B10, facing: east}
    - {at: G13, facing: north-east}

tokens: [cleats, double-lasers, quad-lasers, brakes, mine, mine]
