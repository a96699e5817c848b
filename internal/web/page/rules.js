// Which moves are legal, and nothing more. The server replays every move, and a
// test holds this file to cases that the Go rules generate.

/**
 * A spot is a cell of a grid or a place for coins, by its index in reading order.
 * A position has one character for each: x, o, _ and # on a grid, or how many coins.
 *
 * @typedef {{name: string, from: number, to: number}} Move
 * @typedef {{face: string, at: number, top: boolean}} Piece
 * @typedef {object} Puzzle
 * @property {"grid" | "row" | "ring"} shape
 * @property {number} columns
 * @property {string} start
 * @property {string} goal empty where any stacks will do
 * @property {string[]} names of the spots, as moves write them
 * @property {(position: string) => boolean} won
 * @property {(position: string) => Move[]} moves
 * @property {(position: string, move: Move) => [string, string]} leaves what its two spots then hold
 *
 * @typedef {{position: string, pieces: Piece[], legal: Move[], won: boolean, last?: Move}} State
 */

/**
 * Reads a position's full form, such as "grid:standard:xxx/x_o/ooo" or "coins:row:1111:1,4".
 * @param {string} text
 * @returns {Puzzle}
 */
export function parse(text) {
  const [kind, variant, body, targets] = text.split(":");
  return kind === "grid" ? grid(variant, body.split("/")) : coins(variant === "ring", body, targets?.split(","));
}

/**
 * @param {string} rules
 * @param {string[]} rows
 * @returns {Puzzle}
 */
function grid(rules, rows) {
  const start = rows.join("");
  const columns = rows[0].length;
  const names = [...start].map((_, i) => String.fromCharCode(97 + (i % columns)) + (Math.floor(i / columns) + 1));
  const sorted = [..."o_x"].flatMap((face) => [...start].filter((c) => c === face));
  const goal = [...start].map((c) => (c === "#" ? c : sorted.shift())).join("");

  /** @type {Puzzle["moves"]} */
  function moves(position) {
    const to = position.indexOf("_");
    const column = to % columns;
    const across = [-2, -1, 1, 2].filter((reach) => column + reach >= 0 && column + reach < columns);
    const ways = [...across.map((reach) => [reach, 1]), ...[-2, -1, 1, 2].map((reach) => [reach, columns])];
    return ways.flatMap(([reach, stride]) => {
      const from = to + reach * stride;
      const face = position[from];
      const over = Math.abs(reach) === 2 ? position[(from + to) / 2] : "";
      const forwards = rules === "free" || face === (reach < 0 ? "x" : "o");
      const blocked = over === "#" || (rules === "classic" && over === face);
      return (face === "x" || face === "o") && forwards && !blocked ? [{ name: names[from], from, to }] : [];
    });
  }
  return {
    shape: "grid",
    columns,
    start,
    goal,
    names,
    moves,
    won: (position) => position === goal,
    leaves: (position, { from }) => ["_", position[from]],
  };
}

/**
 * @param {boolean} ring
 * @param {string} start
 * @param {string[]} [targets]
 * @returns {Puzzle}
 */
function coins(ring, start, targets) {
  const size = start.length;
  const names = [...start].map((_, i) => `${i + 1}`);
  const goal = targets ? names.map((name) => (targets.includes(name) ? "2" : "0")).join("") : "";

  /** @type {(position: string, from: number, way: number) => number} */
  function landing(position, from, way) {
    for (let i = 1, passed = 0; i < size && passed <= 2; i++) {
      const to = ring ? (from + i * way + size) % size : from + i * way;
      if (passed === 2 && position[to] !== "0") return to;
      passed += Number(position[to] ?? 0);
    }
    return -1;
  }
  return {
    shape: ring ? "ring" : "row",
    columns: size,
    start,
    goal,
    names,
    moves: (position) =>
      names.flatMap((name, from) =>
        [...new Set([-1, 1].map((way) => landing(position, from, way)))]
          .filter((to) => position[from] === "1" && position[to] === "1")
          .map((to) => ({ name: `${name}-${names[to]}`, from, to })),
      ),
    won: (position) => [...position].every((c, i) => c === "0" || (c === "2" && goal[i] !== "0")),
    leaves: () => ["0", "2"],
  };
}

/** @type {Record<string, string[]>} */
const faces = { x: ["x"], o: ["o"], 1: ["coin"], 2: ["coin", "coin"] };

/**
 * Plays a line from the start. Each piece keeps its index, so that two states
 * of one puzzle show what has moved between them.
 * @param {Puzzle} puzzle
 * @param {string[]} line
 * @returns {State}
 */
export function replay(puzzle, line) {
  let position = puzzle.start;
  let last;
  const pieces = [...position].flatMap((c, at) => (faces[c] ?? []).map((face, i) => ({ face, at, top: i > 0 })));
  for (const name of line) {
    const move = puzzle.moves(position).find((m) => m.name === name);
    if (!move) throw new Error(`${name} is not legal in ${position}`);
    const spots = [...position];
    [spots[move.from], spots[move.to]] = puzzle.leaves(position, move);
    position = spots.join("");
    for (const piece of pieces) {
      if (piece.at === move.from) Object.assign(piece, { at: move.to, top: piece.face === "coin" });
    }
    last = move;
  }
  const won = puzzle.won(position);
  return { position, pieces, won, last, legal: won ? [] : puzzle.moves(position) };
}
