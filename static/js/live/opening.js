/** The opening: the regions grow as Felzenszwalb's method merged them, and the wipe slides in. */
import { componentsAt } from "../figures/felzenszwalb/forest.js";
import { siteUrl } from "../site.js";
import { parseTrace } from "../traces.js";
import { context2d, resize } from "../views/canvas.js";
import { pack } from "../views/palette.js";

/**
 * @typedef {object} Growth as server/opening.py gives it
 * @property {number} steps
 * @property {Uint8Array} appears_at
 * @property {Uint16Array} appears_in
 * @property {Int32Array} joined_to
 * @property {Uint16Array} joined_at
 */

const PAUSE_MS = 350;
const GROW_MS = 2800;
const WIPE_MS = 900;
/** How long a result is kept back for a trace that has not arrived. */
const PATIENCE_MS = 3000;
const LONGEST_FRAME_MS = 100;
const OUTLINE_OPACITY = 0.6;

/** It plays on a canvas of its own over the live view's, which is ready as soon as this ends. */
export class Opening {
  #ended = new AbortController();
  #canvas = document.createElement("canvas");
  #frame;
  /** @type {Promise<Growth | undefined>} */
  #growth;

  /**
   * @param {HTMLElement} frame the element that holds the picture
   * @param {Promise<unknown>} painted settles when the live view has its first result
   */
  constructor(frame, painted) {
    const { signal } = this.#ended;
    this.#frame = frame;
    const tooLate = painted.then(() => new Promise((late) => setTimeout(late, PATIENCE_MS)));
    const growth = fetch(siteUrl("opening.json"), { signal })
      .then(async (response) => (response.ok ? parseTrace(await response.text()) : undefined))
      .catch(() => undefined);
    this.#growth = Promise.race([growth, tooLate]);
    for (const type of ["click", "input", "keydown"]) {
      frame.closest("section")?.addEventListener(type, () => this.end(), { signal });
    }
  }

  /** @param {ImageBitmap} picture */
  async play(picture) {
    if (this.#ended.signal.aborted) return;
    const context = context2d(this.#canvas, { willReadFrequently: true });
    resize(this.#canvas, picture);
    context.drawImage(picture, 0, 0);
    this.#canvas.className = "live-opening";
    this.#frame.append(this.#canvas);
    const growth = await this.#growth;
    if (growth) {
      const photo = context.getImageData(0, 0, picture.width, picture.height);
      /** @type {(step: number, outlines: number) => void} */
      const draw = (step, outlines) =>
        context.putImageData(regionsAt(growth, step, photo, outlines), 0, 0);
      const last = growth.steps - 1;
      await this.#animate(PAUSE_MS, () => {});
      await this.#animate(GROW_MS, (done) => draw(Math.round(done * last), OUTLINE_OPACITY));
      await this.#animate(WIPE_MS, (done) => {
        draw(last, (1 - done) * OUTLINE_OPACITY);
        this.#frame.style.setProperty("--opened", String(done * done * (3 - 2 * done)));
      });
    }
    this.end();
  }

  end() {
    this.#ended.abort();
    this.#canvas.remove();
    this.#frame.style.removeProperty("--opened");
  }

  /**
   * Time stands still while the tab is hidden, so a page opened in the background keeps its opening.
   * @param {number} milliseconds
   * @param {(done: number) => void} show is given the share of the time that has passed
   */
  async #animate(milliseconds, show) {
    for (let elapsed = 0, before = performance.now(); elapsed < milliseconds; ) {
      await new Promise(requestAnimationFrame);
      if (this.#ended.signal.aborted) return;
      elapsed += Math.min(performance.now() - before, LONGEST_FRAME_MS);
      before = performance.now();
      show(Math.min(elapsed / milliseconds, 1));
    }
  }
}

/**
 * The photo, with each component that has appeared in its mean colour and outlined in white.
 * @param {Growth} growth
 * @param {number} step
 * @param {ImageData} photo
 * @param {number} outlines their opacity
 */
function regionsAt(growth, step, { data, width, height }, outlines) {
  const { appears_at, appears_in } = growth;
  const roots = componentsAt(growth, step);
  const labels = new Int32Array(width * height).fill(-1);
  const sums = new Uint32Array(4 * roots.length);
  for (let at = 0; at < labels.length; at++) {
    if (appears_at[at] > step) continue;
    labels[at] = roots[appears_in[at]];
    for (let channel = 0; channel < 4; channel++) {
      sums[4 * labels[at] + channel] += data[4 * at + channel];
    }
  }
  const [fill, line] = [0, outlines].map((white) =>
    new Uint32Array(roots.length).map((_, label) => {
      const [red, green, blue, alpha] = sums.subarray(4 * label);
      /** @param {number} sum */
      const mixed = (sum) => Math.round(255 * (white + ((1 - white) * sum) / alpha));
      return pack(mixed(red), mixed(green), mixed(blue));
    }),
  );
  const image = new ImageData(data.slice(), width, height);
  const words = new Uint32Array(image.data.buffer);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const label = labels[at];
      if (label < 0) continue;
      const right = x + 1 < width ? labels[at + 1] : label;
      const below = y + 1 < height ? labels[at + width] : label;
      words[at] = right === label && below === label ? fill[label] : line[label];
    }
  }
  return image;
}
