// The screens with no board to play: the menu, and a message.

import { BoardView } from "./board.js";
import { el, icon, language, prose, say } from "./dom.js";
import { caller } from "./offers.js";
import { parse } from "./rules.js";

/**
 * @import { Call, Home, Shelf, Tile } from "./api.js"
 * @typedef {{node: HTMLElement, heading: HTMLElement, key?: (event: KeyboardEvent) => void, close?: () => void}} Screen
 */

/** @type {(home: Home, call: (call: Call) => void) => Screen} */
export function homeScreen({ shelves, languages }, call) {
  const heading = el("h1", { tabindex: -1 }, say("web.tagline"));
  const typed = el("input", {
    id: "typed",
    required: true,
    maxlength: 500,
    placeholder: "xxx/x_o/ooo",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const form = el(
    "form",
    { class: "own" },
    el("label", { for: "typed" }, say("web.own")),
    typed,
    el("button", { class: "plain" }, say("button.play")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    call({ verb: "solo", which: typed.value });
  });
  const links = Object.entries(languages).map(([lang, name]) =>
    el("a", { href: `?lang=${lang}${location.hash}`, lang, "aria-current": lang === language }, name),
  );
  const node = el("div", { class: "home" }, heading, ...shelves.map(shelf), form, el("nav", {}, ...links));
  return { node, heading };
}

/** @type {(shelf: Shelf) => HTMLElement} */
const shelf = ({ kind, title, tiles }) =>
  el("section", { class: kind }, !!title && el("h2", {}, title), el("ul", {}, ...tiles.map(tile)));

/** @type {(tile: Tile, i: number) => HTMLElement} */
function tile({ label, detail, start, icon: picture, done, call }, i) {
  const sign = done ? el("span", { role: "img", "aria-label": say("web.passed") }, icon("done")) : `${i + 1}`;
  const badge = el("span", { class: "badge", "data-done": done }, picture ? icon(picture) : sign);
  const text = el("span", { class: "text" }, el("strong", {}, label), !!detail && el("small", {}, detail));
  return el("li", {}, caller(call, "tile", start ? new BoardView(parse(start), true).frame : badge, text));
}

/** @type {(title: string, text: string, ...actions: HTMLElement[]) => Screen} */
export function messageScreen(title, text, ...actions) {
  const heading = el("h1", { tabindex: -1 }, title);
  return {
    heading,
    node: el("div", { class: "message" }, el("img", { src: "icon.svg", alt: "" }), heading, ...prose(text), ...actions),
  };
}
