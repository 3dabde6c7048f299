name: Candy Land, as the rulebook has it
source: >-
  The track of board 1962 without its shortcuts and sticky spaces, and its deck with a card each for Cherry
  Pit-falls and Molasses Swamp, the two that the rulebook names.

# The comment on each line is the number of its first space.
track: [
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                 # 1
  {terrain: red}, {terrain: purple},                                                                          # 6
  {name: candy-hearts},                                                                                       # 8
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 9
  {terrain: purple}, {terrain: yellow},                                                                       # 14
  {name: peppermint-stick-forest},                                                                            # 16
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 17
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 22
  {terrain: purple}, {terrain: yellow},                                                                       # 27
  {name: gingerbread-plum-tree},                                                                              # 29
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 30
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 35
  {terrain: purple}, {terrain: yellow}, {terrain: blue},                                                      # 40
  {name: gumdrop-mountains},                                                                                  # 43
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 44
  {terrain: blue, name: cherry-pit-falls},                                                                    # 49
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 50
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 55
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 60
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                 # 65
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange},                   # 70
  {terrain: green},                                                                                           # 75
  {name: peanut-brittle-house},                                                                               # 76
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange},                   # 77
  {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                    # 82
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 87
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 92
  {terrain: yellow}, {terrain: blue},                                                                         # 97
  {name: lollypop-woods},                                                                                     # 99
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 100
  {terrain: blue}, {terrain: orange},                                                                         # 105
  {name: ice-cream-floats},                                                                                   # 107
  {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                    # 108
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 113
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 118
  {terrain: yellow},                                                                                          # 123
  {terrain: blue, name: molasses-swamp},                                                                      # 124
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 125
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 130
  {terrain: yellow}, {terrain: blue},                                                                         # 135
  {name: home-sweet-home},                                                                                    # 137
]

deck:
  - {terrain: red, count: 1, copies: 8}
  - {terrain: purple, count: 1, copies: 7}
  - {terrain: yellow, count: 1, copies: 7}
  - {terrain: blue, count: 1, copies: 8}
  - {terrain: orange, count: 1, copies: 7}
  - {terrain: green, count: 1, copies: 7}
  - {terrain: red, count: 2, copies: 2}
  - {terrain: purple, count: 2, copies: 2}
  - {terrain: yellow, count: 2, copies: 2}
  - {terrain: blue, count: 2, copies: 3}
  - {terrain: orange, count: 2, copies: 2}
  - {terrain: green, count: 2, copies: 2}
  - {name: candy-hearts, copies: 1}
  - {name: peppermint-stick-forest, copies: 1}
  - {name: gingerbread-plum-tree, copies: 1}
  - {name: gumdrop-mountains, copies: 1}
  - {name: peanut-brittle-house, copies: 1}
  - {name: lollypop-woods, copies: 1}
  - {name: ice-cream-floats, copies: 1}
  - {name: cherry-pit-falls, copies: 1}
  - {name: molasses-swamp, copies: 1}
