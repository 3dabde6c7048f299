name: Distress Call
source: >-
  The rulebook gives the title, the medals and the airlock on B15. The map is ours: seven rooms with two ways to
  the Reactor, which lies as far from the Starship as it can, shielded, in a corner that three Spawn can hold.
mission: 1

# . floor   # wall   - outside   + door   A airlock   R Reactor   W Warp Console   v Vent   C cannon
# Rummage icons: m Military   e Engineering   h Medical   s Science.   1 to 4: the hunters' squares.
rows:
  #                    1 1 1 1 1 1 1 1 1
  #  1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8
  - "m . . . # v . . . # . . . . # 1 . 2"  # A
  - ". . . . + . . . . + . . . . A . . W"  # B
  - "v . . . # . . . s # . . . h # 3 . 4"  # C
  - "# + # # # # # + # # # + # # # # # #"  # D
  - "e . . . # v . . . . . . . . # # # #"  # E
  - ". . . . + . . . # # . . . . # # # #"  # F
  - ". . . v # . . . . . . . . m # # # #"  # G
  - "# + # # # # # # # # # + # # # # # #"  # H
  - "s . . . . . # e . . . . . v # # # #"  # I
  - "# R R . . . + . . . . . . . # # # #"  # J
  - "# # # . . v # h . . . . . . # # # #"  # K
rooms:
  - {id: armoury, at: A1}
  - {id: laboratory, at: A6}
  - {id: dock, at: A11}
  - {id: workshop, at: E1}
  - {id: concourse, at: E6}
  - {id: reactor-hall, at: I1, shielded_rounds: 4}
  - {id: stores, at: I8}
medals:
  - {id: bronze, meltdown: true}
  - {id: silver, escaped: 1}
  - {id: gold, escaped: 4}
