// Keeps one board in step with the server. A step shows at once, and waits in a
// queue until a board from the server holds it.

import { Expired, post } from "./api.js";
import { say } from "./dom.js";

/** @import { Board, Reply, Step } from "./api.js" */

/** The most steps that the server takes in one call. */
const batch = 50;

/** @type {(line: string[], steps: Step[]) => string[]} */
function after(line, steps) {
  const moves = [...line];
  for (const { move, undo } of steps) {
    if (move) moves.push(move);
    if (undo) moves.splice(-undo);
  }
  return moves;
}

export class Seat {
  /** @type {Step[]} */
  queue = [];
  /** How many calls in a row have failed. */
  failures = 0;
  closed = false;
  nextLook = 0;
  timer = 0;
  /** @type {Promise<void> | undefined} */
  flight;

  /**
   * @param {Board} board
   * @param {(notice?: string) => void} changed
   * @param {(error: Expired) => void} expired
   */
  constructor(board, changed, expired) {
    this.board = board;
    this.changed = changed;
    this.expired = expired;
    this.heard = performance.now();
  }

  /** The moves on the board, confirmed or not. */
  get line() {
    return after(this.board.line ?? [], this.queue);
  }

  /** Milliseconds until the round opens or ends, by the server's clock. */
  get left() {
    return this.board.left === undefined ? undefined : Math.max(0, this.board.left + this.heard - performance.now());
  }

  /** @type {(step: Step) => void} */
  push(step) {
    this.queue.push(step);
    this.changed();
    this.sync();
  }

  /**
   * Each step adds one to the revision, so a board tells how many of the queue
   * it holds, even if the reply to them was lost. Any other change was made
   * elsewhere, and voids the queue.
   * @type {(board: Board) => void}
   */
  accept(board) {
    const old = this.board;
    const taken = board.revision - old.revision;
    if (taken < 0 && !board.ended) return; // overtaken by a later reply
    const expected = after(old.line ?? [], this.queue.slice(0, taken));
    const ours = taken <= this.queue.length && `${expected}` === `${board.line ?? []}`;
    const dropped = !ours && this.queue.length > 0;
    this.queue = ours && !board.ended ? this.queue.slice(taken) : [];
    this.board = { note: old.note, standings: old.standings, ...board };
    this.heard = performance.now();
    if (board.standings) this.nextLook = this.heard + Math.min(board.pace, board.left ?? Infinity);
    else if (board.note?.offers) this.nextLook = 0; // as after a win, which changes the standings
    this.changed(dropped ? say("web.changed") : undefined);
  }

  /** Sends the queue, or else looks for what others have done when that is due. */
  sync() {
    if (this.flight || this.closed) return;
    clearTimeout(this.timer);
    if (this.queue.length === 0 && this.failures === 0) {
      const wait = this.nextLook - performance.now();
      if (document.hidden) return;
      if (wait > 0) return this.syncIn(wait);
    }
    this.flight = this.exchange().finally(() => {
      this.flight = undefined;
      if (this.failures > 0) this.syncIn(Math.min(250 * 2 ** this.failures, 4000));
      else this.sync();
    });
  }

  /** Looks at once, as the player has come back. */
  wake() {
    this.nextLook = 0;
    this.sync();
  }

  /** @type {(wait: number) => void} */
  syncIn(wait) {
    this.timer = setTimeout(() => this.sync(), wait);
  }

  async exchange() {
    const { round, revision, pace } = this.board;
    const steps = this.queue.slice(0, batch);
    /** @type {Reply} */
    let reply;
    try {
      reply = await post({ verb: steps.length > 0 ? "steps" : "look", round, revision, steps });
    } catch (error) {
      this.failures++;
      if (!this.closed) error instanceof Expired ? this.expired(error) : this.changed();
      return;
    }
    this.failures = 0;
    if (this.closed) return;
    if (steps.length === 0) this.nextLook = performance.now() + pace;
    if (reply.board) return this.accept(reply.board);
    this.queue = [];
    if (steps.length > 0) this.nextLook = 0;
    else this.board = { ...this.board, frozen: true, ended: true, note: { text: reply.refusal } };
    this.changed(steps.length > 0 ? reply.refusal : undefined);
  }

  /** Waits until the server has every step. It fails if the server cannot be reached. */
  async settle() {
    while (this.queue.length > 0) {
      this.sync();
      await this.flight;
      if (this.failures > 0 || this.closed) throw new Error("the board is behind");
    }
  }

  close() {
    this.closed = true;
    clearTimeout(this.timer);
  }
}
