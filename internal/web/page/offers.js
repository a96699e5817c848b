// The buttons that the server offers. Each carries its call, which main.js makes.

import { el, icon, prose } from "./dom.js";

/** @import { Call, Note, Offer } from "./api.js" */

/** @type {(call: Call, kind: string, ...children: import("./dom.js").Child[]) => HTMLElement} */
export const caller = (call, kind, ...children) =>
  el("button", { type: "button", class: kind, "data-call": JSON.stringify(call) }, ...children);

/** @type {(offers?: Offer[]) => HTMLElement | false} */
export const offerRow = (offers = []) =>
  offers.length > 0 &&
  el("div", { class: "offers" }, ...offers.map((o) => caller(o.call, o.primary ? "primary" : "plain", o.label)));

/** @type {(note?: Note) => import("./dom.js").Child[]} */
export const noteParts = (note) => [...prose(note?.text), offerRow(note?.offers)];

/** What a button with a picture holds. @type {(picture: string, label: string) => Node[]} */
export const pictured = (picture, label) => [icon(picture), el("span", {}, label)];
