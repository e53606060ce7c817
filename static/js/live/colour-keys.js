/** @typedef {import("../views/label-map.js").LabelMap} LabelMap */

/**
 * Labels are numbered in raster order, so one new region would recolour all the rest and the
 * distinct colours would strobe. Where the server sends no identities, a region takes the colour
 * that was under its longest run, with the larger region winning.
 */
export class ColourKeys {
  /** @type {{map: LabelMap, keys: ArrayLike<number>} | null} */
  #last = null;
  #nextKey = 0;

  forget() {
    this.#last = null;
    this.#nextKey = 0;
  }

  /**
   * @param {LabelMap} map
   * @returns {ArrayLike<number>} a number for each label
   */
  of(map) {
    if (map.ids) return map.ids;
    if (this.#last?.map !== map) this.#last = { map, keys: this.#inherit(map) };
    return this.#last.keys;
  }

  /** @param {LabelMap} map */
  #inherit(map) {
    const keys = new Float64Array(map.count).fill(-1);
    if (this.#last?.map.width === map.width && this.#last.map.height === map.height) {
      const { labels } = this.#last.map;
      const successors = new Int32Array(this.#last.map.count).fill(-1);
      const { areas } = map;
      anchors(map).forEach((pixel, label) => {
        const current = successors[labels[pixel]];
        if (current < 0 || areas[label] > areas[current]) successors[labels[pixel]] = label;
      });
      for (let old = 0; old < successors.length; old++) {
        if (successors[old] >= 0) keys[successors[old]] = this.#last.keys[old];
      }
    }
    return keys.map((key) => (key < 0 ? this.#nextKey++ : key));
  }
}

/**
 * The middle pixel of each label's longest run.
 * @param {LabelMap} map
 */
function anchors({ count, runs: { values, lengths } }) {
  const pixels = new Uint32Array(count);
  const longest = new Uint32Array(count);
  for (let run = 0, at = 0; run < values.length; at += lengths[run++]) {
    if (lengths[run] <= longest[values[run]]) continue;
    longest[values[run]] = lengths[run];
    pixels[values[run]] = at + (lengths[run] >> 1);
  }
  return pixels;
}
