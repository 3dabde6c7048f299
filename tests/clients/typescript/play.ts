// Plays Get to the Chopper!!! to its end through types generated from the exact spec.

import createClient from "openapi-fetch";
import type { components, paths } from "./referee.js";

type Action = components["schemas"]["ChopperAction"];

const client = createClient<paths>({ baseUrl: process.argv[2] });

function answer<T>({ data, error }: { data?: T; error?: components["schemas"]["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

let result = answer(await client.POST("/v1/games/chopper/new", { body: { players: ["ann", "bob"] } }));

const tooFar: Action = { player: "bob", type: "shoot" };
const { error } = await client.POST("/v1/games/chopper/check", { body: { state: result.state, action: tooFar } });
console.log(error?.rule);

// @ts-expect-error A shot has no path.
const misshapen: Action = { player: "bob", type: "shoot", path: [] };

while (!result.finished) {
  const { state } = result;
  const question = { state, player: result.to_act[0], seed: "play" };
  const { action } = answer(await client.POST("/v1/games/chopper/suggest", { body: question }));
  result = answer(await client.POST("/v1/games/chopper/adjudicate", { body: { state, action, seed: "play" } }));
}
console.log(result.events.at(-1)?.type);

// @ts-expect-error A result has no such field.
result.finnished;
for (const event of result.events) {
  // @ts-expect-error Not every event has winners.
  event.winners;
  if (event.type === "game-ended") event.winners satisfies string[];
}

const opened = answer(await client.POST("/v1/sessions", { body: {} }));
const [id, host] = [opened.session.id, { Authorization: `Bearer ${opened.host_token}` }];
const { spectator_token } = answer(await client.POST("/v1/games/chopper/new", { body: { session: id }, headers: host }));
const params = { path: { id }, query: { after: -1, wait: 1 } };
const news = answer(await client.GET("/v1/sessions/{id}", { params, headers: { Authorization: `Bearer ${spectator_token}` } }));
news.events?.map((event) => event.text satisfies string);
if (news.view?.game === "chopper") console.log(news.view.figures.length);
