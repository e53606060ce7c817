/** What a reader has drawn on a picture, and the parameters that it stands for. */

/** @typedef {{x: number, y: number}} Point shares of the picture's width and height */
/**
 * @typedef {object} Mark
 * @property {string} parameter
 * @property {"box" | "points" | "strokes"} kind
 * @property {Point[]} points a box's two corners, one seed, or a stroke's path
 * @property {number} label a stroke's
 * @property {number} radius a stroke's, as a share of the picture's width
 * @property {string} badge what is written on it, so that colour is not the only cue
 */

/**
 * The parameters for a file of this size. If the server shrinks that, it moves them.
 * @param {readonly Mark[]} marks
 * @param {{width: number, height: number}} size
 */
export function markValues(marks, { width, height }) {
  /** @type {(share: number, length: number) => number} */
  const index = (share, length) => Math.min(Math.floor(share * length), length - 1);
  /** @type {Record<string, any>} */
  const values = {};
  for (const { parameter, kind, points, label, radius } of marks) {
    const pixels = points.map(({ x, y }) => [index(y, height), index(x, width)]);
    if (kind === "box") {
      const [rows, columns] = [0, 1].map((axis) => pixels.map((pixel) => pixel[axis]));
      const [bottom, right] = [Math.max(...rows) + 1, Math.max(...columns) + 1];
      values[parameter] = [Math.min(...rows), Math.min(...columns), bottom, right];
    } else {
      const stroke = { points: pixels, label, radius: Number((radius * width).toFixed(1)) };
      values[parameter] ??= [];
      values[parameter].push(kind === "points" ? pixels[0] : stroke);
    }
  }
  return values;
}

/** Every state of a drawing. A state is never changed, so `===` tells whether it is the same. */
export class MarkHistory {
  /** @type {(readonly Mark[])[]} */
  #states = [[]];
  #at = 0;

  get marks() {
    return this.#states[this.#at];
  }

  /** @param {readonly Mark[]} marks */
  push(marks) {
    this.#states.splice(++this.#at, Infinity, marks);
  }

  /** @param {number} steps −1 undoes, and 1 redoes */
  canStep(steps) {
    return this.#at + steps in this.#states;
  }

  /** @param {number} steps */
  step(steps) {
    if (this.canStep(steps)) this.#at += steps;
  }
}
