# The sheets and cards that every mission shares.
version: 1

# The hunters' numbers and the Spawn's Aim are printed. The rest is ours.
hunters:
  - {id: warlord,  colour: red,    deck: military,    aim: 2, health: 8, carry: 5, speed: 5}
  - {id: armature, colour: blue,   deck: science,     aim: 4, health: 5, carry: 4, speed: 5}
  - {id: ironclad, colour: orange, deck: engineering, aim: 5, health: 9, carry: 6, speed: 4}
  - {id: caduceus, colour: green,  deck: medical,     aim: 5, health: 4, carry: 4, speed: 6}
alien: {aim: 3, health: 8, speed: 5}
spawn: {aim: 3, health: 2, speed: 4}

cards:
  - {id: pulse-rifle,          deck: military,    copies: 3, noise: loud,   effect: weapon,     amount: 2}
  - {id: shotgun,              deck: military,    copies: 2, noise: loud,   effect: weapon,     amount: 4, range: 2}
  - {id: railgun,              deck: military,    copies: 2, noise: loud,   effect: weapon,     amount: 3}
  - {id: frag-grenade,         deck: military,    copies: 2, noise: loud,   effect: grenade,    amount: 2, range: 4}
  - {id: combat-armour,        deck: military,    copies: 3, noise: sneaky, effect: armour,     amount: 3}
  - {id: bomb,                 deck: engineering, copies: 3, noise: loud,   effect: bomb}
  - {id: detonator,            deck: engineering, copies: 3, noise: sneaky, effect: detonator}
  - {id: hydraulic-seal,       deck: engineering, copies: 4, noise: sneaky, effect: seal}
  - {id: cutting-torch,        deck: engineering, copies: 2, noise: loud,   effect: torch}
  - {id: medkit,               deck: medical,     copies: 4, noise: sneaky, effect: heal,       amount: 3}
  - {id: medical-jelly,        deck: medical,     copies: 2, noise: sneaky, effect: jelly}
  - {id: metabolic-suppressor, deck: medical,     copies: 2, noise: sneaky, effect: suppressor, range: 3}
  - {id: adrenaline,           deck: medical,     copies: 2, noise: sneaky, effect: boost,      amount: 2}
  - {id: focus-serum,          deck: medical,     copies: 2, noise: sneaky, effect: focus}
  - {id: teleporter,           deck: science,     copies: 3, noise: loud,   effect: teleport,   range: 8}
  - {id: hacking-tool,         deck: science,     copies: 3, noise: sneaky, effect: hack}
  - {id: search-ai,            deck: science,     copies: 3, noise: sneaky, effect: search,     name: Search AI}
  - {id: motion-tracker,       deck: science,     copies: 3, noise: sneaky, effect: tracker}
