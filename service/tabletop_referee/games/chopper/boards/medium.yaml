name: Medium jungle

# The small jungle with a row and a column more. The Soldiers need a turn more to reach Evac, which evens the sides.
#    A B C D E F G H I J K L
rows:
  - "- E E J J C J J W J J J "  # 1
  - " E E E J J C C J W J J C"  # 2
  - "J E E C J J J W W J J J "  # 3
  - " J J C C J F J W J m J J"  # 4
  - "J J J C J J W W J J J C "  # 5
  - " C J F J J W P C C J J J"  # 6
  - "C C J J W W J C J F J J "  # 7
  - " J J m J W J J J J J C J"  # 8
  - "J J J W W J C C J J C C "  # 9
  - " J W W W J J F C J C C 3"  # 10
  - "W W J J J J J J C C C 2 "  # 11
  - " W J J C J J J J C C 4 1"  # 12
