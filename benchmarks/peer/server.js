// A dice race on boardgame.io's own server, with a state of about the size of a Candy Land one.

const { Server, Origins } = require("boardgame.io/server");

const COLOURS = ["red", "purple", "yellow", "blue", "orange", "green"];

const race = {
  name: "race",
  // Undo keeps copies of the state, which the referee does not.
  disableUndo: true,
  setup: () => ({
    units: [1, 2].map((id) => ({ id, player: COLOURS[id], space: 0 })),
    deck: Array.from({ length: 48 }, (_, index) => COLOURS[index % 6]),
  }),
  moves: {
    roll: ({ G, random }) => {
      G.units[0].space = (G.units[0].space + random.D6()) % 137;
    },
  },
};

const address = { port: Number(process.argv[2]), host: "127.0.0.1" };
Server({ games: [race], origins: [Origins.LOCALHOST] }).run({ port: address });
