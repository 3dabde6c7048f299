version: 1
name: Holodeck
source: The supply is the rulebook's. The layout is ours, as the rulebook only links to its board.

# W white (a start), G green (the exit), . plain
rows:
  #  A B C D E F G
  - "W W W W W W W"  # 1
  - ". . . . . . ."  # 2
  - ". . . . . . ."  # 3
  - ". . . . . . ."  # 4
  - ". . . . . . ."  # 5
  - ". . . . . . ."  # 6
  - ". . . G . . ."  # 7

supply:
  - {id: red, count: 4, extra: 2}
  - {id: black, count: 6, extra: 2}
  - {id: blue, count: 6, extra: 2}
  - {id: yellow, count: 6, extra: 2}
  - {id: brown, count: 6, extra: 2}
  - {id: hirogen, count: 6, extra: 2}
  - {id: vertical-wall, count: 6, extra: 2}
  - {id: horizontal-wall, count: 6, extra: 2}
