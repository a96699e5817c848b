// Turns taps, drags and keys on a board into moves.

import { announce, say, set } from "./dom.js";
import { distance } from "./layout.js";

/**
 * @import { BoardView } from "./board.js"
 * @import { Point } from "./layout.js"
 * @import { Move } from "./rules.js"
 */

/** How far a finger may wander, in spots, and still have tapped. */
const slack = 0.3;

/** @type {(view: BoardView, play: (move: Move) => void) => void} */
export function listen(view, play) {
  /** The coin that a tap has picked up, as it can go two ways. */
  let chosen = -1;
  /** @type {{spot: number, piece: number, grip: Point, dragged: boolean} | undefined} */
  let press;

  /** @type {(spot: number) => void} */
  function hold(spot) {
    view.held = spot;
    view.draw();
  }

  /** @type {(spot: number) => void} */
  function tap(spot) {
    const before = view.held === chosen ? chosen : -1;
    const moves = view.movesFrom(spot);
    const landing = view.movesFrom(before).find(({ to }) => to === spot);
    const move = landing ?? (moves.length === 1 ? moves[0] : undefined);
    chosen = !move && moves.length > 1 && spot !== before ? spot : -1;
    hold(chosen);
    if (move) return play(move);
    const [First, Second] = moves.map(({ to }) => view.puzzle.names[to]);
    if (chosen >= 0) announce(say("web.choose", { First, Second }));
    if (moves.length > 0 || !view.playable) return;
    view.shake(spot);
    announce(say("web.immovable", { Name: view.puzzle.names[spot] }));
  }

  /** @type {(event: PointerEvent) => Point} */
  function pointOf({ clientX, clientY }) {
    const box = view.node.getBoundingClientRect();
    const unit = box.width / view.layout.width;
    return { x: (clientX - box.x) / unit, y: (clientY - box.y) / unit };
  }

  /** @type {(event: PointerEvent, spot: number) => void} */
  function down(event, spot) {
    if (!event.isPrimary || event.button !== 0) return;
    const piece = view.state.pieces.findIndex(({ at }) => at === spot);
    press = { spot, piece, grip: pointOf(event), dragged: false };
    view.spots[spot].setPointerCapture(event.pointerId);
    if (view.held < 0) chosen = -1;
    if (chosen < 0 && view.movesFrom(spot).length > 0) hold(spot);
  }

  /** @type {(event: PointerEvent) => void} */
  function drag(event) {
    if (!press || !event.isPrimary || view.movesFrom(press.spot).length === 0) return;
    const [at, home] = [pointOf(event), view.layout.centres[press.spot]];
    if (!press.dragged && distance(at, press.grip) < slack) return;
    set(view.pieces[press.piece], { "data-dragged": true });
    if (!press.dragged) hold(press.spot);
    press.dragged = true;
    view.put(press.piece, { x: home.x + at.x - press.grip.x, y: home.y + at.y - press.grip.y });
  }

  /** A drag plays the move whose landing it has brought the piece well towards. @type {(event: PointerEvent) => void} */
  function up(event) {
    if (!press || !event.isPrimary) return;
    const { spot, piece, dragged } = press;
    const released = event.type === "pointerup";
    press = undefined;
    if (released && !dragged) return tap(spot);
    const { centres } = view.layout;
    /** @type {(move: Move) => number} */
    const left = ({ to }) => distance(view.drawn[piece], centres[to]) / distance(centres[spot], centres[to]);
    const [move] = view.movesFrom(spot).sort((a, b) => left(a) - left(b));
    if (dragged) set(view.pieces[piece], { "data-dragged": false });
    chosen = -1;
    if (released && move && left(move) < 0.7) play(move);
    else hold(-1);
  }

  /** Arrows walk the board, past missing cells. @type {(event: KeyboardEvent, spot: number) => void} */
  function key(event, spot) {
    if (event.key === "Escape") hold(-1);
    const { shape, columns } = view.puzzle;
    const rise = shape === "grid" ? columns : 1;
    const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -rise, ArrowDown: rise }[event.key];
    if (!stride) return;
    event.preventDefault();
    let next = spot + stride;
    while (view.spots[next]?.hidden) next += stride;
    view.spots[shape === "ring" ? (next + columns) % columns : next]?.focus();
  }

  for (const [i, spot] of view.spots.entries()) {
    spot.addEventListener("pointerdown", (event) => down(event, i));
    spot.addEventListener("keydown", (event) => key(event, i));
    // A key or a screen reader clicks with no pointer.
    spot.addEventListener("click", (event) => event.detail === 0 && tap(i));
  }
  view.node.addEventListener("pointermove", drag);
  view.node.addEventListener("pointerup", up);
  view.node.addEventListener("pointercancel", up);
}
