// The screen on which a line is watched: a solution, or a game under review.

import { BoardView } from "./board.js";
import { button, el, fill, icon, prose, say, set } from "./dom.js";
import { caller, offerRow } from "./offers.js";
import { parse, replay } from "./rules.js";

/** @import { Film, Moment } from "./api.js" */

export class FilmScreen {
  at = 0;
  player = 0;

  slider = el("input", { type: "range", min: 0, "aria-label": say("web.moves") });
  caption = el("div", { class: "caption" });
  toggle = button({ class: "tool primary" }, () => this.run(this.player === 0));

  /** @param {Film} film */
  constructor({ round, title, text, start, moments }) {
    this.view = new BoardView(parse(start));
    this.heading = el("h1", { tabindex: -1 }, ...prose(title).flatMap((p) => [...p.childNodes]));
    this.moment = moments[0];
    this.cards = new Map(moments.filter((moment) => moment.text).map((moment) => [moment, this.card(moment)]));
    /** @type {(id: string, picture: string, by: number) => HTMLElement} */
    const skip = (id, picture, by) =>
      button({ class: "tool", "aria-label": say(id), title: say(id) }, () => this.seek(this.at + by), icon(picture));
    const tools = el(
      "div",
      { class: "tools" },
      skip("button.first", "first", -Infinity),
      skip("button.back", "back", -1),
      this.toggle,
      skip("button.forward", "forward", 1),
      skip("button.last", "last", Infinity),
    );
    const back = caller({ verb: "play", round }, "plain", say("button.toBoard"));
    this.node = el(
      "div",
      { class: "table film" },
      el("div", { class: "title" }, this.heading, ...prose(text)),
      el("div", { class: "middle" }, el("div", { class: "stage" }, this.view.frame), this.caption, this.slider, tools),
      el("div", { class: "side" }, ...this.cards.values(), el("div", { class: "exits offers" }, back)),
    );
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.visit(this.moment);
    this.view.arrange();
  }

  /** @type {(moment: Moment) => HTMLElement} */
  card(moment) {
    const text = prose(moment.text).map((p) => el("span", {}, ...p.childNodes));
    const jump = button({ class: "jump" }, () => this.visit(moment, true), ...text);
    return el("div", { class: "card moment" }, jump, offerRow(moment.offers));
  }

  /** @type {(moment: Moment, reveal?: boolean) => void} */
  visit(moment, reveal = false) {
    this.moment = moment;
    this.seek(moment.at);
    if (reveal) this.view.node.scrollIntoView({ block: "nearest" });
  }

  /** @type {(at: number) => void} */
  seek(at) {
    this.run(false);
    this.show(at);
  }

  /** @type {(to: number) => void} */
  show(to) {
    const { line, marks } = this.moment;
    this.at = Math.max(0, Math.min(to, line.length));
    const here = this.at === this.moment.at;
    this.view.show(replay(this.view.puzzle, line.slice(0, this.at)), here ? marks : {});
    const args = { Number: this.at, Total: line.length, Move: line[this.at - 1] };
    fill(this.caption, ...prose(say(this.at === 0 ? "viewer.start" : "viewer.move", args)));
    set(this.slider, { max: line.length, "aria-valuetext": `${this.caption.textContent}. ${this.view.lastMove()}` });
    this.slider.valueAsNumber = this.at;
    for (const [moment, card] of this.cards) set(card, { "aria-current": here && moment === this.moment });
  }

  /** @type {(on: boolean) => void} */
  run(on) {
    clearInterval(this.player);
    this.player = 0;
    const { length } = this.moment.line;
    const label = say(on ? "web.pause" : "web.watch");
    fill(set(this.toggle, { "aria-label": label, title: label }), icon(on ? "pause" : "watch"));
    set(this.caption, { "aria-live": on ? "off" : "polite" });
    if (!on) return;
    this.show(this.at === length ? 0 : this.at + 1);
    const pace = length > 60 ? 300 : 600;
    this.player = setInterval(() => (this.at < length ? this.show(this.at + 1) : this.run(false)), pace);
  }

  /** @type {(event: KeyboardEvent) => void} */
  key({ key, target }) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && target !== this.slider) this.seek(this.at + by);
  }

  close() {
    this.run(false);
  }
}
