name: Last Stand
source: >-
  The rulebook gives two Reactors, on C12-C13 and H14-H15, the cannons, and no Warp Console. The rest is ours: a
  warship with an open spine, boarded from the bow, from which nobody leaves.
mission: 4

# . floor   # wall   - outside   + door   A airlock   R Reactor   W Warp Console   v Vent   C cannon
# Rummage icons: m Military   e Engineering   h Medical   s Science.   1 to 4: the hunters' squares.
rows:
  #                    1 1 1 1 1 1 1 1 1
  #  1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8
  - "- - - # C . C . # v . . . . . # - -"  # A
  - "- - - # m . . . + . . . . . . # - -"  # B
  - "- - - # . . . v # h . R R . . # # #"  # C
  - "# # # # # + # # # # # # # + # # . e"  # D
  - "1 . 2 # s . . . v . . . . . m # . ."  # E
  - ". . . A . . . . . . . . . . . + . v"  # F
  - "3 . 4 # . . . . . # + # # # # # . ."  # G
  - "# # # # # + # # # v . . . R R # . s"  # H
  - "- - - # . . . v # . . . . . . # + #"  # I
  - "- - - # h . . . + . . . . . . + . ."  # J
  - "- - - # C . C . # . . . . . . # v e"  # K
rooms:
  - {id: port-battery, at: A5}
  - {id: port-engine, at: A10}
  - {id: spine, at: E5}
  - {id: stern, at: D17}
  - {id: starboard-battery, at: I5}
  - {id: starboard-engine, at: H10}
  - {id: magazine, at: J17}
medals:
  - {id: bronze}
  - {id: silver, extermination: true}
  - {id: gold, survivors: 4}
