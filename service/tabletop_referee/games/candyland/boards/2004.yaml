name: Candy Land, Hasbro design of about 2004
source: >-
  The spaces and the 64 cards follow william-squires/candyland-mcmc on GitHub, and the rules DataGenetics
  (datagenetics.com/blog/december12011/). The Purdue CS515 matrix (gao462/Fall2018CS515NLA on GitHub) agrees on
  pictures and cards, but puts the end of Gumdrop Pass and the first licorice one space later. The last space is a
  rainbow, entered here as purple. The picture names are ours.

# The comment on each line is the number of its first space.
track: [
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                                      # 1
  {terrain: orange, shortcut: 59},                                                                            # 5
  {terrain: green}, {terrain: red}, {terrain: purple},                                                        # 6
  {name: gingerbread-man},                                                                                    # 9
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 10
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                 # 15
  {name: candy-cane},                                                                                         # 20
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange},                   # 21
  {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                    # 26
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                                     # 31
  {terrain: yellow, shortcut: 45},                                                                            # 35
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 36
  {terrain: yellow},                                                                                          # 41
  {name: gumdrop},                                                                                            # 42
  {terrain: blue}, {terrain: orange}, {terrain: green},                                                       # 43
  {terrain: red, sticky: one-turn},                                                                           # 46
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                 # 47
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange},                   # 52
  {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                    # 57
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 62
  {terrain: blue}, {terrain: orange},                                                                         # 67
  {name: peanut},                                                                                             # 69
  {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                    # 70
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 75
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 80
  {terrain: yellow},                                                                                          # 85
  {terrain: blue, sticky: one-turn},                                                                          # 86
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 87
  {name: lollipop},                                                                                           # 92
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 93
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                                    # 98
  {name: ice-cream},                                                                                          # 102
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange},                   # 103
  {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                    # 108
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                                     # 113
  {terrain: yellow, sticky: one-turn},                                                                        # 117
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 118
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 123
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                 # 128
  {terrain: red}, {terrain: purple},                                                                          # 133
]

deck:
  - {terrain: red, count: 1, copies: 6}
  - {terrain: purple, count: 1, copies: 6}
  - {terrain: yellow, count: 1, copies: 6}
  - {terrain: blue, count: 1, copies: 6}
  - {terrain: orange, count: 1, copies: 6}
  - {terrain: green, count: 1, copies: 6}
  - {terrain: red, count: 2, copies: 4}
  - {terrain: purple, count: 2, copies: 4}
  - {terrain: yellow, count: 2, copies: 4}
  - {terrain: blue, count: 2, copies: 4}
  - {terrain: orange, count: 2, copies: 3}
  - {terrain: green, count: 2, copies: 3}
  - {name: gingerbread-man, copies: 1}
  - {name: candy-cane, copies: 1}
  - {name: gumdrop, copies: 1}
  - {name: peanut, copies: 1}
  - {name: lollipop, copies: 1}
  - {name: ice-cream, copies: 1}
