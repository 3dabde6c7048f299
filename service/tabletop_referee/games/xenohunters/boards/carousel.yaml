name: The Carousel
source: >-
  The rulebook gives only that there is a Warp Console. The rest is ours: a ring of long galleries, where guns
  reach far and hiding is hard, around a shielded hub whose two doors face away from the Starship.
mission: 2

# . floor   # wall   - outside   + door   A airlock   R Reactor   W Warp Console   v Vent   C cannon
# Rummage icons: m Military   e Engineering   h Medical   s Science.   1 to 4: the hunters' squares.
rows:
  #                    1 1 1 1 1 1 1 1 1
  #  1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8
  - "- - - # v . . # . . h . . v # . . m"  # A
  - "- - - # . . . + . . . . . . + . . ."  # B
  - "- - - # m . . # # # # # # # # . . ."  # C
  - "# # # # e . . # v . . . . . # . # ."  # D
  - "1 . 2 # . # . # . . # # . . # . # v"  # E
  - "W . . A . . . # R . . . . . + . . ."  # F
  - "3 . 4 # . # . # . . # # . . # . # ."  # G
  - "# # # # . . . # h . . . . v # . # ."  # H
  - "- - - # s . . # # + # # # # # . . ."  # I
  - "- - - # . . . + . . . . . . + . . ."  # J
  - "- - - # v . . # e . . . . v # . . h"  # K
rooms:
  - {id: west-gallery, at: A5}
  - {id: north-gallery, at: A9}
  - {id: east-gallery, at: A16}
  - {id: hub, at: D9, shielded_rounds: 4}
  - {id: south-gallery, at: J9}
medals:
  - {id: bronze, meltdown: true}
  - {id: silver, escaped: 2}
  - {id: gold, escaped: 4}
