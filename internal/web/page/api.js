// Talks to the server. The types mirror those of wire.go.

import { language } from "./dom.js";

/**
 * @typedef {{move?: string, undo?: number}} Step
 * @typedef {{verb: string, round?: string, revision?: number, steps?: Step[], which?: string, link?: string}} Call
 * @typedef {{label: string, call: Call, primary?: boolean}} Offer
 * @typedef {{pointed?: string[], move?: string, cut?: number}} Marks
 * @typedef {{text?: string, marks?: Marks, offers?: Offer[]}} Note
 * @typedef {{rank?: number, name: string, result: string, own?: boolean}} Row
 *
 * @typedef {object} Board
 * @property {string} round
 * @property {number} revision
 * @property {string} title
 * @property {string[]} [tags]
 * @property {string} [start] absent during a countdown
 * @property {string[]} [line]
 * @property {number} [undone] moves taken back, where they count
 * @property {number} [par]
 * @property {boolean} [proven]
 * @property {string} [intro]
 * @property {string} [rules]
 * @property {boolean} [frozen] no move is on offer
 * @property {boolean} [ended]
 * @property {number} [left] milliseconds until it opens, or else ends
 * @property {number} pace milliseconds between looks
 * @property {Note} [note] absent if it has not changed
 * @property {Offer[]} [exits]
 * @property {Row[]} [standings] absent unless they were read
 *
 * @typedef {Note & {line: string[], at: number}} Moment
 * @typedef {{round: string, title: string, text: string, start: string, moments: Moment[]}} Film
 * @typedef {{label: string, call: Call, detail?: string, start?: string, icon?: string, done?: boolean}} Tile
 * @typedef {{kind: string, title: string, tiles: Tile[]}} Shelf
 * @typedef {{shelves: Shelf[], languages: Record<string, string>}} Home
 * @typedef {{home?: Home, board?: Board, film?: Film, ask?: Note, refusal?: string, session?: string}} Reply
 */

/** The server has answered with no, and asking again will not help. */
export class Expired extends Error {}

/** The session's secret. A local player needs none. */
let session = "";

/**
 * Takes up the session that this browser keeps under a name, and first trades a
 * link for a new one. A spent link still opens the session that it gave.
 * @type {(name: string, link: string | null) => Promise<void>}
 */
export async function signIn(name, link) {
  const key = `leapfrog:${name}`;
  const fresh = link ? (await post({ verb: "enter", link })).session : undefined;
  session = fresh ?? session;
  try {
    if (fresh) localStorage.setItem(key, fresh);
    session = localStorage.getItem(key) ?? session;
  } catch {
    // With storage turned off, the session lasts as long as the page.
  }
}

/** Makes a call. Any error but an Expired one may pass. @type {(call: Call) => Promise<Reply>} */
export async function post(call) {
  const response = await fetch("call", {
    method: "POST",
    headers: { "Accept-Language": language, "Content-Type": "application/json", "Leapfrog-Session": session },
    body: JSON.stringify(call),
    signal: AbortSignal.timeout(call.verb === "steps" || call.verb === "look" ? 15_000 : 60_000),
  });
  if (response.status === 401) throw new Expired();
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.json();
}
