// Draws a board. An animation is the difference between two states, so a move,
// an undo and a jump along a solution all take the same path.

import { el, fill, icon, say, set, style, svg } from "./dom.js";
import { along, distance, layOut } from "./layout.js";
import { replay } from "./rules.js";

/**
 * @import { Marks } from "./api.js"
 * @import { Point } from "./layout.js"
 * @import { Move, Puzzle, State } from "./rules.js"
 */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Record<string, string>} */
const spotWords = { _: "web.gap", 0: "web.empty", 1: "web.single", 2: "web.stack" };

export class BoardView {
  /** @type {Marks} */
  marks = {};
  /** Whether the legal moves are on offer. */
  playable = false;
  /** The spot of the piece in the player's hand. */
  held = -1;
  /** Where each piece is drawn. @type {Point[]} */
  drawn = [];

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} [small] a picture only, with no labels
   */
  constructor(puzzle, small = false) {
    this.puzzle = puzzle;
    this.small = small;
    this.state = replay(puzzle, []);
    this.layout = layOut(puzzle, 7, !small);
    /** @type {HTMLElement[]} */
    this.spots = puzzle.names.map((name, i) =>
      el(small ? "span" : "button", {
        class: "spot",
        "data-name": name,
        "data-goal": puzzle.goal[i],
        hidden: puzzle.start[i] === "#",
      }),
    );
    this.pieces = this.state.pieces.map(() => el("span", { "aria-hidden": true }));
    this.under = svg("svg", { class: "under", "aria-hidden": true });
    this.over = svg("svg", { class: "over", "aria-hidden": true });
    const role = small ? { "aria-hidden": true } : { role: "group", "aria-label": say("web.board") };
    this.node = el("span", { class: `board ${puzzle.shape}`, ...role }, this.under, ...this.spots);
    this.node.append(...this.pieces, this.over);
    this.frame = el("span", { class: small ? "thumb" : "frame" }, this.node);
    this.arrange();
    if (small) return;
    new ResizeObserver(([{ contentRect }]) => {
      const layout = layOut(puzzle, Math.min(contentRect.width / 41, 11.5), true);
      if (!contentRect.width || layout.width === this.layout.width) return;
      this.layout = layout;
      requestAnimationFrame(() => this.arrange());
    }).observe(this.frame);
  }

  arrange() {
    const { width, height, centres } = this.layout;
    style(this.node, { width, height });
    for (const [i, spot] of this.spots.entries()) style(spot, centres[i]);
    for (const layer of [this.under, this.over]) set(layer, { viewBox: `0 0 ${width} ${height}` });
    fill(this.under, ...(this.puzzle.shape === "grid" ? this.labels() : [this.track()]));
    this.drawn = [];
    this.draw();
  }

  labels() {
    const { centres, margin, width } = this.layout;
    const size = 0.06 + width * 0.027;
    /** @type {(x: number, y: number, text: string) => SVGElement} */
    const label = (x, y, text) => svg("text", { x, y, "font-size": size }, text);
    return (this.small ? [] : this.puzzle.names).flatMap((name, i) => [
      name.slice(1) === "1" && label(centres[i].x, margin * 0.55, name[0]),
      name[0] === "a" && label(margin * 0.55, centres[i].y, name.slice(1)),
    ]);
  }

  track() {
    return svg("path", { class: "track", d: path(this.layout.centres) + (this.puzzle.shape === "ring" ? "Z" : "") });
  }

  /** @type {(state: State, marks?: Marks, playable?: boolean) => void} */
  show(state, marks = {}, playable = false) {
    const moved = state.position !== this.state.position;
    if (moved || !playable) this.held = -1;
    Object.assign(this, { state, marks, playable });
    this.draw();
    if (moved && state.won) this.cheer();
  }

  /** @type {(spot: number) => Move[]} */
  movesFrom(spot) {
    return this.playable ? this.state.legal.filter((move) => move.from === spot) : [];
  }

  draw() {
    const { centres } = this.layout;
    const offered = this.movesFrom(this.held);
    const hinted = this.state.legal.filter((move) => move.name === this.marks.move);
    for (const [i, piece] of this.state.pieces.entries()) {
      const [move] = this.movesFrom(piece.at);
      const [from, to] = [centres[piece.at], centres[move?.to ?? piece.at]];
      const arrow = distance(from, to) > 1.5 ? "jump" : "step";
      const node = set(this.pieces[i], {
        class: `piece ${piece.face}`,
        "data-movable": !!move,
        "data-held": piece.at === this.held,
        "data-stacked": this.state.position[piece.at] === "2" && (piece.top ? "top" : "under"),
      });
      const face = piece.face === "coin" ? el("b", {}, this.puzzle.names[piece.at]) : icon(move ? arrow : piece.face);
      fill(node, !this.small && face);
      style(node, { turn: Math.atan2(to.y - from.y, to.x - from.x) });
      if (!node.hasAttribute("data-dragged")) this.send(i, from);
    }
    if (this.small) return;
    for (const [i, spot] of this.spots.entries()) this.drawSpot(spot, i, offered);
    fill(
      this.over,
      this.cut(),
      ...offered.map((move) => this.arrow(move, "offered")),
      ...hinted.map((move) => this.arrow(move, "hinted")),
    );
  }

  /** @type {(spot: HTMLElement, i: number, offered: Move[]) => void} */
  drawSpot(spot, i, offered) {
    const [Name, Side] = [this.puzzle.names[i], this.state.position[i]];
    if (Side === "#") return;
    const movable = this.movesFrom(i).length > 0;
    const landing = offered.some((move) => move.to === i);
    const pointed = this.marks.pointed?.includes(Name) ?? false;
    const notes = [
      say("web.marker", { Name, Side: Side in spotWords ? say(spotWords[Side]) : Side }),
      this.puzzle.goal[i] === "2" && say("web.target"),
      landing ? say("web.landing") : movable && say("web.movable"),
      pointed && say("web.pointed"),
    ];
    set(spot, {
      "aria-label": notes.filter(Boolean).join(say("list.comma")),
      "aria-pressed": i === this.held,
      "data-movable": movable,
      "data-landing": landing,
      "data-pointed": pointed,
      tabindex: movable || landing || i === (this.state.last?.from ?? 0) ? 0 : -1,
    });
  }

  /** @type {(move: Move, kind: string) => SVGElement} */
  arrow({ from, to }, kind) {
    const [a, b] = [this.layout.centres[from], this.layout.centres[to]];
    const inset = 0.27 / distance(a, b);
    const points = samples((t) => along(a, b, inset + t * (1 - 2 * inset)));
    const [tail, tip] = points.slice(-2);
    const heading = Math.atan2(tip.y - tail.y, tip.x - tail.x);
    const [left, right] = [heading - 0.65, heading + 0.65].map((angle) => ({
      x: tip.x - 0.2 * Math.cos(angle),
      y: tip.y - 0.2 * Math.sin(angle),
    }));
    return stroke(kind, path(points) + path([left, tip, right]));
  }

  /** Draws the line after the column or place that a reason speaks of. */
  cut() {
    const { cut } = this.marks;
    const { height, margin, centres } = this.layout;
    if (!cut) return undefined;
    if (this.puzzle.shape === "grid") return stroke("cut", `M${margin + cut} ${margin / 2}V${height - margin / 2}`);
    const [a, b] = [centres[cut - 1], centres[cut % centres.length]];
    /** @type {(way: number) => Point} */
    const end = (way) => ({ x: (a.x + b.x) / 2 + way * (b.y - a.y), y: (a.y + b.y) / 2 - way * (b.x - a.x) });
    return stroke("cut", path([end(-0.7), end(0.7)]));
  }

  /** Puts a piece at a point, and lets it slide or hop there. @type {(i: number, to: Point) => void} */
  send(i, to) {
    const from = this.drawn[i] ?? to;
    const far = distance(from, to);
    this.put(i, to);
    if (far === 0 || calm.matches) return;
    const hop = far < 1.2 ? 0 : 1;
    const frames = samples((t) => {
      const { x, y } = along(from, to, t);
      const scale = 1 + hop * t * (1 - t);
      return { transform: `translate(${(x - to.x) * 100}%, ${(y - to.y) * 100}%) scale(${scale})`, zIndex: 4 };
    });
    this.pieces[i].animate(frames, { duration: hop ? 280 : 150, easing: "cubic-bezier(.25, .4, .35, 1)" });
  }

  /** @type {(i: number, at: Point) => void} */
  put(i, at) {
    this.drawn[i] = at;
    style(this.pieces[i], at);
  }

  /** Sends a wave of hops across a board that has just been won. */
  cheer() {
    for (const [i, { x, y }] of calm.matches ? [] : this.drawn.entries()) {
      const delay = 280 + ((x + y) / (this.layout.width + this.layout.height)) * 600;
      this.pieces[i].animate({ translate: ["0 0", "0 -28%", "0 0"] }, { delay, duration: 420, easing: "ease-in-out" });
    }
  }

  /** Shakes a piece that cannot move. @type {(spot: number) => void} */
  shake(spot) {
    for (const [i, piece] of this.state.pieces.entries()) {
      if (piece.at === spot && !calm.matches)
        this.pieces[i].animate({ translate: ["0", "-5%", "5%", "-3%", "0"] }, 220);
    }
  }

  /** Says the last move, for a screen reader. */
  lastMove() {
    const { last, position } = this.state;
    if (!last) return say("viewer.start");
    const args = { Side: position[last.to], From: this.puzzle.names[last.from], To: this.puzzle.names[last.to] };
    return say(this.puzzle.shape === "grid" ? "draw.markerMoved" : "draw.coinMoved", args);
  }
}

/** @type {<T>(at: (t: number) => T) => T[]} */
const samples = (at) => Array.from({ length: 17 }, (_, i) => at(i / 16));

/** @type {(points: Point[]) => string} */
const path = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;

/** A line with a rim, so that it shows on any piece. @type {(kind: string, d: string) => SVGElement} */
const stroke = (kind, d) => svg("g", { class: kind }, svg("path", { d, class: "rim" }), svg("path", { d }));
