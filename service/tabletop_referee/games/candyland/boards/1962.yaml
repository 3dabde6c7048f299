name: Candy Land, 1962 Milton Bradley design
source: >-
  The spaces and the 64 cards were counted on a retro reissue by its owner, for a public C++ simulator on GitHub,
  and compared with a separate tracing of a photographed 1962 board (generate-candyland.mjs, GitHub). Molasses Swamp
  is on 124: the simulator has 123, but that space is yellow and both sources call the swamp blue. Home as space 137
  is our inference, and it fits the table in Matt's Candyland Analysis (startraders.mn/candyland/). Rainbow Trail
  may begin on 4 rather than 5.

# The comment on each line is the number of its first space.
track: [
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange},                                   # 1
  {terrain: green, shortcut: 61},                                                                             # 5
  {terrain: red}, {terrain: purple},                                                                          # 6
  {name: candy-hearts},                                                                                       # 8
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 9
  {terrain: purple}, {terrain: yellow},                                                                       # 14
  {name: peppermint-stick-forest},                                                                            # 16
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 17
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 22
  {terrain: purple}, {terrain: yellow},                                                                       # 27
  {name: gingerbread-plum-tree},                                                                              # 29
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                                       # 30
  {terrain: purple, shortcut: 47},                                                                            # 34
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 35
  {terrain: purple}, {terrain: yellow}, {terrain: blue},                                                      # 40
  {name: gumdrop-mountains},                                                                                  # 43
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 44
  {terrain: blue, name: cherry-pitfall-1, sticky: until-terrain},                                             # 49
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 50
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 55
  {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red},                    # 60
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                 # 65
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange},                   # 70
  {terrain: green},                                                                                           # 75
  {name: peanut-brittle-house},                                                                               # 76
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange},                   # 77
  {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                    # 82
  {terrain: orange}, {terrain: green},                                                                        # 87
  {terrain: red, name: cherry-pitfall-2, sticky: until-terrain},                                              # 89
  {terrain: purple}, {terrain: yellow}, {terrain: blue}, {terrain: orange}, {terrain: green},                 # 90
  {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                                      # 95
  {name: lollypop-woods},                                                                                     # 99
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 100
  {terrain: blue}, {terrain: orange},                                                                         # 105
  {name: ice-cream-floats},                                                                                   # 107
  {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow}, {terrain: blue},                    # 108
  {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple}, {terrain: yellow},                  # 113
  {terrain: blue}, {terrain: orange}, {terrain: green}, {terrain: red}, {terrain: purple},                    # 118
  {terrain: yellow},                                                                                          # 123
  {terrain: blue, name: molasses-swamp, sticky: until-terrain},                                               # 124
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
