// @ts-check
// Telling a player who is not looking: by the tab's title, by a notification, and through a screen reader.

import { button, byId, make, withoutOverrides } from "./dom.js";

const MOST_SPOKEN = 30;

export function setTitle(/** @type {string} */ subject, /** @type {boolean} */ isDue) {
  document.title = `${isDue ? "● Your move · " : ""}${subject} · Tabletop Referee`;
}

/** A button that asks for leave to notify, while the browser has not been told yes or no. */
export function notificationButton() {
  const ask = async () => (control.hidden = (await Notification.requestPermission()) !== "default");
  const control = button("Notify me when it is my move", ask, { className: "link" });
  return isSecureContext && globalThis.Notification?.permission === "default" && control;
}

/** `address` is the table's. A second notification for it, from any tab, replaces the first. */
export function notifyOfMove(/** @type {string} */ game, /** @type {string} */ text, /** @type {string} */ address) {
  if (globalThis.Notification?.permission !== "granted" || document.hasFocus()) return;
  try {
    new Notification(game, { body: withoutOverrides(text), tag: address }).onclick = () => {
      focus();
      location.hash = address;
    };
  } catch {
    // Chrome on Android notifies only through a service worker.
  }
}

/** Have a screen reader say this, after whatever it is saying. */
export function speak(/** @type {string} */ text) {
  const log = byId("spoken");
  log.append(make("p", {}, text));
  if (log.childElementCount > MOST_SPOKEN) log.firstChild?.remove();
}
