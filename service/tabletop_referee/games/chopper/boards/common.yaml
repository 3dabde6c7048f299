source: >-
  The rulebook comes without its boards and character sheets. This map and these sheets are model-written to fit what
  its text says of them, and have not been play-tested by people.

legend:
  - {symbol: J, terrain: jungle}
  - {symbol: C, terrain: clearing}
  - {symbol: W, terrain: water}
  - {symbol: F, terrain: fortified}
  - {symbol: E, terrain: evac}
  - {symbol: m, terrain: jungle, marker: drop}
  - {symbol: "1", terrain: clearing, marker: start-1}
  - {symbol: "2", terrain: clearing, marker: start-2}
  - {symbol: "3", terrain: clearing, marker: start-3}
  - {symbol: "4", terrain: clearing, marker: start-4}
  - {symbol: P, terrain: clearing, marker: predator}

sheets:
  - id: dutch
    name: Dutch
    side: soldier
    move: 4
    wound_limit: 2
    melee: 5
    weapon: {kind: ranged, accuracy: 5, range: 4}
    mud: 1
  - id: billy
    name: Billy
    side: soldier
    move: 4
    wound_limit: 2
    melee: 5
    weapon: {kind: ranged, accuracy: 5, range: 5}
    tracker: true
  - id: blain
    name: Blain
    side: soldier
    move: 4
    wound_limit: 2
    melee: 6
    weapon: {kind: splash, accuracy: 5, range: 3}
    tough: true
  - id: mac
    name: Mac
    side: soldier
    move: 4
    wound_limit: 2
    melee: 6
    weapon: {kind: splash, accuracy: 5, range: 2}
    claymores: {count: 3, accuracy: 3}
  - id: predator
    name: the Predator
    side: predator
    move: 6
    wound_limit: 5
    melee: 2
    weapon: {kind: ranged, accuracy: 2, range: 5}
    camouflage: 1
    heal: 3
