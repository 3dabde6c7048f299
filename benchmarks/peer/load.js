// `node load.js PORT SECONDS CONNECTIONS`: each connection plays its own match, one move at a time.

const { io } = require("socket.io-client");

const [port, seconds, connections] = process.argv.slice(2).map(Number);
const ROLL = { type: "MAKE_MOVE", payload: { type: "roll", args: [], playerID: "0" } };
const waits = [];

function join(match) {
  const socket = io(`http://127.0.0.1:${port}/race`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", match, "0", undefined, 1);
  return new Promise((resolve) => socket.once("sync", () => resolve(socket)));
}

function play(socket, match) {
  let sent;
  const roll = (stateId) => {
    sent = performance.now();
    socket.emit("update", ROLL, stateId, match, "0");
  };
  socket.on("update", (_, state) => {
    waits.push(performance.now() - sent);
    roll(state._stateID);
  });
  roll(0);
}

async function main() {
  const matches = Array.from({ length: connections }, (_, index) => `${process.pid}-${index}`);
  const sockets = await Promise.all(matches.map(join));
  sockets.forEach((socket, index) => play(socket, matches[index]));
  setTimeout(() => {
    waits.sort((one, other) => one - other);
    console.log(JSON.stringify({ rate: waits.length / seconds, p99: waits[Math.floor(waits.length * 0.99)] }));
    process.exit();
  }, seconds * 1000);
}

main();
