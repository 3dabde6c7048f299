// @ts-check
// A campaign so far, in the referee's words: its missions, medals and dead.

import { byId, make, refill } from "./dom.js";

/** @import { Guide } from "./replies.js" */

export function showCampaign(/** @type {Guide["campaign"]} */ campaign) {
  const missions = campaign?.missions?.map((text) => make("p", {}, text));
  refill(byId("story"), campaign && [make("h2", {}, "The campaign"), missions, make("p", {}, campaign.summary)]);
}
