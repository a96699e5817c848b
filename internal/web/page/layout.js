// Where things lie on a board. Every length is in spots: a spot is 1 wide.

/**
 * @import { Puzzle } from "./rules.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {{width: number, height: number, centres: Point[], margin: number}} Layout
 */

/**
 * @param {Puzzle} puzzle
 * @param {number} room how many spots fit across at a finger's size
 * @param {boolean} labelled whether a grid has its letters and numbers
 * @returns {Layout}
 */
export function layOut({ shape, columns, names }, room, labelled) {
  if (shape !== "grid") return frame(arc(columns, shape === "ring", room), 0.2, shape === "row" ? 0.45 : 0.3);
  const margin = labelled ? 0.17 + columns * 0.035 : 0.12;
  return frame(
    names.map((_, i) => ({ x: i % columns, y: Math.floor(i / columns) })),
    margin,
    margin,
  );
}

/**
 * Lays coins along a circle. A row bends just enough to fit, and keeps its ends well apart.
 * @type {(count: number, ring: boolean, room: number) => Point[]}
 */
function arc(count, ring, room) {
  const gaps = Math.max(count - 1, 1);
  /** @type {(angle: number) => number} */
  const span = (angle) => ((2 * gaps) / angle) * Math.sin(Math.min(angle, Math.PI) / 2);
  let angle = ring ? (2 * Math.PI * gaps) / count : 1e-6;
  while (!ring && span(angle) + 1.4 > room && angle < 4.8) angle = Math.max(angle + 0.1, 2);
  const radius = 0.5 / Math.sin(angle / gaps / 2);
  return Array.from({ length: count }, (_, i) => {
    const turn = angle * (i / gaps - (ring ? 0 : 0.5));
    return { x: radius * Math.sin(turn), y: radius * (1 - Math.cos(turn)) };
  });
}

/** @type {(points: Point[], margin: number, headroom: number) => Layout} */
function frame(points, margin, headroom) {
  const left = Math.min(...points.map((p) => p.x)) - 0.5 - margin;
  const top = Math.min(...points.map((p) => p.y)) - 0.5 - headroom;
  const centres = points.map((p) => ({ x: p.x - left, y: p.y - top }));
  const width = Math.max(...centres.map((p) => p.x)) + 0.5 + margin;
  const height = Math.max(...centres.map((p) => p.y)) + 0.5 + headroom;
  return { width, height, centres, margin };
}

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);

/**
 * Returns the point a share t along the way from a to b. A step is straight, and
 * a jump bows upwards, or to the right where it is vertical.
 * @type {(a: Point, b: Point, t: number) => Point}
 */
export function along(a, b, t) {
  const [dx, dy, far] = [b.x - a.x, b.y - a.y, distance(a, b)];
  const bow = far < 1.2 ? 0 : (Math.sign(dx || dy) * 4 * t * (1 - t) * Math.min(far * 0.28, 0.85)) / far;
  return { x: a.x + dx * t + dy * bow, y: a.y + dy * t - dx * bow };
}
