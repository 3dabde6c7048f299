name: The Lost Scientist
source: >-
  The rulebook puts the Reactor on B15 and B16, and Armature on J14. The rest is ours: a warren of blind corners,
  with Armature cut off at the far end from her rescuers, and a shield on the Reactor.
mission: 3

# . floor   # wall   - outside   + door   A airlock   R Reactor   W Warp Console   v Vent   C cannon
# Rummage icons: m Military   e Engineering   h Medical   s Science.   1 to 4: the hunters' squares.
rows:
  #                    1 1 1 1 1 1 1 1 1
  #  1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8
  - "m . . # v . . . # . . . # v # # . ."  # A
  - ". . . + . # # . . . # . + . R R # ."  # B
  - ". . v # e . . . # . . h # . . . . ."  # C
  - ". # # # # # # + # # # # # # # # + #"  # D
  - ". . . . # s . . . . . v # v . . . ."  # E
  - ". # # . + . . # # # . . + . . # . ."  # F
  - "h . . . # . . . . . . . # . . # . e"  # G
  - "# A # # # # # + # # # # # # # # + #"  # H
  - "1 . . 2 # v . . . # . . # . . . . ."  # I
  - ". W . . # . . # . . . . + . . # . s"  # J
  - "3 . . 4 # m . # . . # . # v . . . ."  # K
rooms:
  - {id: quarters, at: A1}
  - {id: gantry, at: A5}
  - {id: reactor-hall, at: A14, shielded_rounds: 3}
  - {id: atrium, at: E6}
  - {id: pump-room, at: E14}
  - {id: cellar, at: I6}
  - {id: laboratory, at: I14}
starts:
  - {id: armature, at: J14}
medals:
  - {id: bronze, meltdown: true}
  - {id: silver, escapee: armature}
  - {id: gold, escaped: 4}
