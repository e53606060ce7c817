/**
 * @typedef {object} Runs labels in raster order; a run may span rows
 * @property {ArrayLike<number>} values
 * @property {ArrayLike<number>} lengths
 */

/** A segmentation as the server sends it. Painting works from the runs, which are few. */
export class LabelMap {
  /** @type {Uint32Array | undefined} */
  #labels;
  /** @type {Uint32Array | undefined} */
  #areas;

  /**
   * A JSON reply of `api/segment` can be passed as it is.
   * @param {object} fields
   * @param {number} fields.width
   * @param {number} fields.height
   * @param {number} fields.count
   * @param {Runs} fields.labels
   * @param {ArrayLike<number>} [fields.colours] red, green and blue of each label in turn
   * @param {ArrayLike<number>} [fields.ids] each label's identity from frame to frame
   * @param {LabelMap} [fields.edges] 1 on an edge detector's pixels, which need not enclose anything
   */
  constructor({ width, height, count, labels, colours, ids, edges }) {
    this.width = width;
    this.height = height;
    this.count = count;
    this.runs = labels;
    this.colours = colours;
    this.ids = ids;
    this.edges = edges;
  }

  /** One label a pixel, in raster order. */
  get labels() {
    this.#labels ??= this.expand(new Uint32Array(this.width * this.height));
    return this.#labels;
  }

  /** Each label's number of pixels. */
  get areas() {
    if (!this.#areas) {
      const { values, lengths } = this.runs;
      this.#areas = new Uint32Array(this.count);
      for (let run = 0; run < values.length; run++) this.#areas[values[run]] += lengths[run];
    }
    return this.#areas;
  }

  /**
   * Write every pixel's label into `pixels`, or its label's entry in `table`.
   * @param {Uint32Array} pixels
   * @param {ArrayLike<number>} [table]
   */
  expand(pixels, table) {
    const { values, lengths } = this.runs;
    for (let run = 0, at = 0; run < values.length; run++) {
      const value = table ? table[values[run]] : values[run];
      for (const end = at + lengths[run]; at < end; at++) pixels[at] = value;
    }
    return pixels;
  }

  /**
   * The label of the pixel that holds a point, or null outside the map.
   * @param {number} x
   * @param {number} y
   */
  labelAt(x, y) {
    if (!(x >= 0 && x < this.width && y >= 0 && y < this.height)) return null;
    return this.labels[Math.floor(y) * this.width + Math.floor(x)];
  }

  /**
   * The same map with each pixel as a square of `factor`² pixels, for crisp edges and thin lines.
   * @param {number} factor a whole number
   * @returns {LabelMap}
   */
  enlarged(factor) {
    return this.resized(this.width * factor, this.height * factor);
  }

  /**
   * The same map at another size, by nearest neighbour.
   * @param {number} width
   * @param {number} height
   * @returns {LabelMap}
   */
  resized(width, height) {
    if (width === this.width && height === this.height) return this;
    const { labels } = this;
    const values = [];
    const lengths = [];
    for (let y = 0; y < height; y++) {
      const row = Math.floor(((y + 0.5) * this.height) / height) * this.width;
      for (let x = 0, filled = 0; x < this.width; ) {
        const label = labels[row + x];
        while (x < this.width && labels[row + x] === label) x++;
        const end = Math.round((x * width) / this.width);
        if (end === filled) continue;
        values.push(label);
        lengths.push(end - filled);
        filled = end;
      }
    }
    const edges = this.edges?.resized(width, height);
    return new LabelMap({ ...this, width, height, edges, labels: { values, lengths } });
  }
}
