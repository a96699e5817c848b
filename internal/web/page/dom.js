// Makes elements and words. Nothing here parses HTML, so text stays text.

/**
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 * @typedef {Node | string | false | undefined} Child
 */

/**
 * Sets attributes, and removes those that are false or undefined.
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, `${value}`);
  }
  return node;
}

/**
 * Replaces an element's children, unless they are the same: that would move the
 * focus, and have a screen reader say them again.
 * @template {Element} E
 * @param {E} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  const fresh = document.createDocumentFragment();
  fresh.append(...children.filter((child) => child !== false && child !== undefined));
  const [before, after] = [node.childNodes, fresh.childNodes];
  const same = before.length === after.length && [...after].every((child, i) => child.isEqualNode(before[i]));
  if (!same) node.replaceChildren(fresh);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);

/** @type {(name: string) => SVGElement} */
export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#${name}` }));

/** @type {(attributes: Attributes, press: () => void, ...children: Child[]) => HTMLButtonElement} */
export function button(attributes, press, ...children) {
  const node = el("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", () => node.ariaDisabled !== "true" && press());
  return node;
}

/** @type {(node: HTMLElement, values: Record<string, number>) => void} */
export function style(node, values) {
  for (const [name, value] of Object.entries(values)) node.style.setProperty(`--${name}`, `${value}`);
}

/** Finds a part of index.html. @type {(id: string) => HTMLElement} */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const language = document.documentElement.lang;

/** @type {Record<string, string>} */
const words = JSON.parse(part("words").textContent);

/** @type {(id: string, args?: Record<string, string | number>) => string} */
export const say = (id, args = {}) => words[id].replace(/\{\{\.(\w+)\}\}/g, (_, name) => `${args[name]}`);

/** Tells a screen reader what others can see. @type {(text: string) => void} */
export function announce(text) {
  part("spoken").textContent = text;
}

/** Writes a time as "in 5 minutes". @type {(unix: number) => string} */
function relative(unix) {
  const minutes = Math.ceil((unix - Date.now() / 1000) / 60);
  const format = new Intl.RelativeTimeFormat(language);
  return Math.abs(minutes) < 120 ? format.format(minutes, "minute") : format.format(Math.round(minutes / 60), "hour");
}

/**
 * Turns the server's text into paragraphs. It has chat's markup: whatever stands
 * out there is bold here, a backslash has a character stand for itself, and a
 * drawing is left out, as the board shows it.
 * @type {(text?: string) => HTMLElement[]}
 */
export function prose(text = "") {
  return text
    .replace(/^```.*?^```/gms, "")
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const runs = [""];
      for (const [token, escaped, time] of line.replace(/^-# /, "").matchAll(/\\(.)|<t:(\d+):R>|\*\*|\|\||./gsu)) {
        if (["**", "||", "`"].includes(token)) runs.push("");
        else runs[runs.length - 1] += time ? relative(Number(time)) : (escaped ?? token);
      }
      return el("p", {}, ...runs.map((run, i) => (i % 2 ? el("strong", {}, run) : run)));
    });
}
