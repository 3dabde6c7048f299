name: Small jungle

#    A B C D E F G H I J K
rows:
  - "- E E J J C J J W J J "  # 1
  - " E E E J J C C J W J J"  # 2
  - "J E E C J J J W W J J "  # 3
  - " J J C C J F J W J m J"  # 4
  - "J J J C J J W W J J J "  # 5
  - " C J F J J W P C C J J"  # 6
  - "C C J J W W J C J F J "  # 7
  - " J J m J W J J J J J C"  # 8
  - "J J J W W J C C J J C "  # 9
  - " J W W W J J F C J C 1"  # 10
  - "W W J J J J J J 4 3 2 "  # 11
