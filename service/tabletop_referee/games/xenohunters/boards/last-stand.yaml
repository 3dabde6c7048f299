name: Last Stand
source: >-
  The rulebook gives two Reactors, on C12-C13 and H14-H15, the cannons, and no Warp Console. The rest is ours: a
  warship boarded at the bow, whose shielded engines open only from the stern, at the end of one long spine.
mission: 4

# . floor   # wall   - outside   + door   A airlock   R Reactor   W Warp Console   v Vent   C cannon
# Rummage icons: m Military   e Engineering   h Medical   s Science.   1 to 4: the hunters' squares.
rows:
  #                    1 1 1 1 1 1 1 1 1 1 2 2 2 2 2
  #  1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4
  - "- - - # C . C . # v . . . . . # . . . C . C # -"  # A
  - "- - - # m . . . # . . . . . . + . . . . . . # -"  # B
  - "- - - # . . . v # h . R R . . # v . . . . . # -"  # C
  - "# # # # # + # # # # # # # # # # # # # # # . # #"  # D
  - "1 . 2 # s . . . v . . . # . . . . . . + . . . e"  # E
  - ". . . A . . . . # # . . . . . # # . . # . . . v"  # F
  - "3 . 4 # . . . . # # # # # # # # # # # # # . # #"  # G
  - "# # # # # + # # # v . . . R R # . . . . . . # -"  # H
  - "- - - # . . . v # . . . . . . # . . v . . . # -"  # I
  - "- - - # h . . . # . . . . . . + . . . . . . # -"  # J
  - "- - - # C . C . # . . . . . . # m . . C . C # -"  # K
rooms:
  - {id: port-battery, at: A5}
  - {id: port-engine, at: A10, shielded_rounds: 3}
  - {id: spine, at: E5}
  - {id: stern, at: E21}
  - {id: starboard-battery, at: I5}
  - {id: starboard-engine, at: H10, shielded_rounds: 3}
medals:
  - {id: bronze}
  - {id: silver, extermination: true}
  - {id: gold, survivors: 4}
