name: Large jungle

#    A B C D E F G H I J K L M N O
rows:
  - "- E E J J C C J J J J W J J J "  # 1
  - " E E E J J J C J J J W W J J P"  # 2
  - "J E E C J J J J F J W J J C C "  # 3
  - " J J C C J F J J J W W J J C J"  # 4
  - "J J J m J J C C J W J J J J J "  # 5
  - " C J J J J J C J W W J J J J J"  # 6
  - "C C J F J J J W W J C C J J J "  # 7
  - " J C J J J J W C C J J C J F J"  # 8
  - "J J J J J W W J C m J J J J J "  # 9
  - " J J C J W W J J J J F J J C C"  # 10
  - "J J J W W J J C J J J J J C J "  # 11
  - " J J W W J J J C C J J C J J J"  # 12
  - "J W W J J J J J J J C C J J C "  # 13
  - " W W J J C C J J F J J J J C 1"  # 14
  - "W J J J J C J J J J J J 4 3 2 "  # 15
