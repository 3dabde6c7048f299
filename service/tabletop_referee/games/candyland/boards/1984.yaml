name: Candy Land, 1984 design
source: >-
  The spaces follow Dave Rusin's Analysis of CandyLand (www.math.niu.edu/~rusin/uses-math/games/candyland/), whose
  tan and violet are our orange and purple. Names and cards follow Lou Scheffer's Mathematical analysis of CandyLand
  (www.lscheffer.com/CandyLand.htm). Scheffer assumed 66 cards from an incomplete set, where the printed rules give
  64.

# The comment on each line is the number of its first space.
track: [
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                                      # 1
  {terrain: orange, shortcut: 59},                                                                            # 5
  {terrain: green}, {terrain: red}, {terrain: purple},                                                        # 6
  {name: plumpy},                                                                                             # 9
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 10
  {terrain: purple}, {terrain: yellow}, {terrain: blue},                                                      # 15
  {name: mr-mint},                                                                                            # 18
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 19
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 24
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 29
  {terrain: purple, shortcut: 47},                                                                            # 34
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 35
  {terrain: purple}, {terrain: yellow}, {terrain: blue},                                                      # 40
  {name: jolly},                                                                                              # 43
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                                     # 44
  {terrain: yellow, name: gooey-gumdrops, sticky: until-terrain},                                             # 48
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 49
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 54
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                 # 59
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange},                   # 64
  {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                    # 69
  {terrain: orange},                                                                                          # 74
  {name: gramma-nutt},                                                                                        # 75
  {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                    # 76
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 81
  {terrain: blue, name: lost-in-lollipop-woods, sticky: until-terrain},                                       # 86
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 87
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                                       # 92
  {name: princess-lolly},                                                                                     # 96
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                 # 97
  {terrain: red}, {terrain: purple},                                                                          # 102
  {name: queen-frostine},                                                                                     # 104
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 105
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                 # 110
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange},                   # 115
  {terrain: green},                                                                                           # 120
  {terrain: red, name: molasses-swamp, sticky: until-terrain},                                                # 121
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                 # 122
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange},                   # 127
  {terrain: green}, {terrain: red}, {terrain: purple},                                                        # 132
]

deck:
  - {terrain: red, count: 1, copies: 8}
  - {terrain: purple, count: 1, copies: 8}
  - {terrain: yellow, count: 1, copies: 8}
  - {terrain: blue, count: 1, copies: 8}
  - {terrain: orange, count: 1, copies: 8}
  - {terrain: green, count: 1, copies: 8}
  - {terrain: red, count: 2, copies: 2}
  - {terrain: purple, count: 2, copies: 2}
  - {terrain: yellow, count: 2, copies: 2}
  - {terrain: blue, count: 2, copies: 2}
  - {terrain: orange, count: 2, copies: 2}
  - {terrain: green, count: 2, copies: 2}
  - {name: plumpy, copies: 1}
  - {name: mr-mint, copies: 1}
  - {name: jolly, copies: 1}
  - {name: gramma-nutt, copies: 1}
  - {name: princess-lolly, copies: 1}
  - {name: queen-frostine, copies: 1}
