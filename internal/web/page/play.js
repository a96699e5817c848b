// The screen on which a round is played.

import { BoardView } from "./board.js";
import { announce, button, el, fill, language, part, prose, say, set } from "./dom.js";
import { listen } from "./hand.js";
import { caller, noteParts, offerRow, pictured } from "./offers.js";
import { parse, replay } from "./rules.js";
import { Seat } from "./seat.js";

/** @import { Board, Row, Step } from "./api.js" */

export class PlayScreen {
  /** @type {BoardView | undefined} */
  view;
  /** When the queue was last empty. */
  level = performance.now();

  heading = el("h1", { tabindex: -1 });
  tags = el("p", { class: "tags" });
  figures = el("dl");
  goal = el("figure", { class: "goal" });
  stage = el("div", { class: "stage" });
  intro = el("div", { class: "card intro" });
  note = el("div", { class: "card note", role: "status" });
  standings = el("section", { class: "card standings" });
  rules = el("section", { class: "rules" });
  exits = el("div", { class: "exits" });
  undo = button({ class: "tool", "aria-keyshortcuts": "Backspace" }, () => this.back(1));
  restart = button({ class: "tool" }, () => this.back(Infinity));

  /**
   * @param {Board} board
   * @param {(text: string) => void} notify
   * @param {(error: Error) => void} expired
   */
  constructor(board, notify, expired) {
    this.seat = new Seat(board, (notice) => [this.draw(), notice && notify(notice)], expired);
    this.hint = caller({ verb: "hint", round: board.round }, "tool", ...pictured("hint", say("button.hint")));
    fill(this.undo, ...pictured("undo", say("button.undo")));
    fill(this.restart, ...pictured("restart", say("button.restart")));
    this.tools = el("div", { class: "tools" }, this.undo, this.restart, this.hint);
    this.node = el(
      "div",
      { class: "table" },
      el("div", { class: "title" }, this.heading, this.tags),
      el("div", { class: "figures" }, this.figures, this.goal),
      el("div", { class: "middle" }, this.stage, this.tools),
      el("div", { class: "side" }, this.note, this.intro, this.standings, this.rules, this.exits),
    );
    this.ticker = setInterval(() => this.tick(), 250);
    this.seat.accept(board);
    this.seat.sync();
  }

  /** @type {(step: Step) => void} */
  step(step) {
    if (this.seat.queue.length === 0) this.level = performance.now();
    this.seat.push(step);
  }

  /** @type {(count: number) => void} */
  back(count) {
    const undo = Math.min(count, this.seat.line.length);
    if (undo > 0 && !this.seat.board.ended) this.step({ undo });
  }

  /** @type {(event: KeyboardEvent) => void} */
  key({ key, ctrlKey, metaKey }) {
    if (key === "Backspace" || (key === "z" && (ctrlKey || metaKey))) this.back(1);
  }

  /** @type {(start: string) => BoardView} */
  deal(start) {
    const puzzle = parse(start);
    const view = new BoardView(puzzle);
    view.state = replay(puzzle, this.seat.line);
    view.arrange();
    listen(view, (move) => this.step({ move: move.name }));
    fill(this.stage, view.frame);
    if (puzzle.shape === "grid") {
      const picture = new BoardView({ ...puzzle, start: puzzle.goal }, true);
      fill(this.goal, el("figcaption", {}, say("web.goal")), picture.frame);
    }
    return view;
  }

  draw() {
    const { board, queue, line } = this.seat;
    const current = queue.length === 0; // or else the note is of an earlier position
    if (board.start) this.view ??= this.deal(board.start);
    if (this.view) {
      const state = replay(this.view.puzzle, line);
      const moved = state.position !== this.view.state.position;
      this.view.show(state, current ? board.note?.marks : {}, !board.ended && !(board.frozen && current));
      if (moved) announce(this.view.lastMove());
    }
    const won = this.view?.state.won ?? false;
    fill(this.heading, ...prose(board.title).flatMap((p) => [...p.childNodes]));
    fill(this.tags, ...(board.tags ?? []).map((tag) => el("span", {}, tag)));
    fill(this.intro, ...prose(won ? "" : board.intro));
    fill(set(this.note, { "data-won": won, "data-stale": !current }), ...noteParts(board.note));
    fill(this.rules, ...(board.rules ? [el("h2", {}, say("button.rules")), ...prose(board.rules)] : []));
    fill(this.standings, ...standings(board.standings ?? []));
    fill(this.exits, offerRow(board.exits));
    set(this.tools, { hidden: !this.view || board.ended });
    for (const tool of [this.undo, this.restart]) set(tool, { "aria-disabled": line.length === 0 });
    set(this.hint, { "aria-disabled": won });
    this.tick();
  }

  /** Draws what changes with time. */
  tick() {
    const { board, queue, line, left, failures } = this.seat;
    const slow = queue.length > 0 && performance.now() - this.level > 1000;
    const offline = queue.length > 0 ? "web.unsaved" : "web.reconnecting";
    fill(part("banner"), failures > 0 ? say(offline) : slow && say("web.saving"));
    if (!this.view) {
      const seconds = `${Math.ceil((left ?? 0) / 1000)}`;
      fill(this.stage, !board.ended && el("p", { class: "countdown", role: "timer" }, seconds));
      return;
    }
    fill(
      this.figures,
      figure("web.moves", line.length),
      figure("web.undone", board.undone || undefined),
      figure(board.proven ? "web.par" : "web.bestKnown", board.par),
      figure("web.timeLeft", left === undefined ? undefined : clock(left)),
    );
  }

  close() {
    this.seat.close();
    clearInterval(this.ticker);
    fill(part("banner"));
  }
}

/** @type {(id: string, value?: string | number) => HTMLElement | false} */
const figure = (id, value) =>
  value !== undefined && el("div", { "data-figure": id }, el("dt", {}, say(id)), el("dd", {}, `${value}`));

/** Writes a time as 4:05, or in whole hours when there are many. @type {(milliseconds: number) => string} */
function clock(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 7200) return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  return Math.floor(seconds / 3600).toLocaleString(language, { style: "unit", unit: "hour", unitDisplay: "narrow" });
}

/** @type {(rows: Row[]) => HTMLElement[]} */
function standings(rows) {
  const items = rows.map(({ rank, name, result, own }) =>
    el(
      "li",
      { "aria-current": own },
      el("span", { class: "rank", "data-rank": rank }, rank ? `${rank}` : ""),
      el("bdi", {}, name),
      el("small", {}, result),
    ),
  );
  return items.length > 0 ? [el("h2", {}, say("button.standings")), el("ul", {}, ...items)] : [];
}
