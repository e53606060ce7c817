import { context2d, resize } from "./canvas.js";
import { distinctColours, meanColours, pack } from "./palette.js";

/** @typedef {import("./label-map.js").LabelMap} LabelMap */
/** @typedef {"mean" | "distinct" | "boundaries" | "wipe"} View */
/**
 * @typedef {object} Look
 * @property {View} [view]
 * @property {CanvasImageSource} [picture] what was segmented, at any size. Boundaries and the wipe
 *   need it, and so does mean colour if the map has no colours.
 * @property {number} [wipe] the share of the width, from the left, that shows the picture
 * @property {number | null} [highlight] a label to outline, with the rest dimmed
 * @property {ArrayLike<number>} [keys] by label, the numbers that chose `palette`'s colours
 * @property {Uint32Array} [palette] packed colours by label, in place of the view's own
 */

// These lie on the picture, not on the page, so they are the same in both themes.
const LINE = pack(255, 236, 110);
const LINE_SHADOW = pack(0, 0, 0, 200);
const OUTLINE = pack(255, 255, 255);
const OUTLINE_SHADOW = pack(0, 0, 0, 200);
const DIMMED = pack(0, 0, 0, 90);
const BEHIND_EDGES = pack(0, 0, 0, 150);

/** Draws label maps on one canvas, which takes each map's size; CSS decides how large it looks. */
export class Painter {
  #context;
  #overlay = context2d(new OffscreenCanvas(1, 1));
  #image = new ImageData(1, 1);
  #words = new Uint32Array(this.#image.data.buffer);

  /** @param {HTMLCanvasElement | OffscreenCanvas} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#context = context2d(canvas, { alpha: false });
  }

  /**
   * @param {LabelMap} map
   * @param {Look} [look]
   */
  paint(map, { view = "mean", picture, wipe = 0.5, highlight = null, palette } = {}) {
    this.#fit(map);
    if (view === "boundaries") {
      this.#drawPicture(picture, 1);
      if (map.edges) map.edges.expand(this.#words, [BEHIND_EDGES, LINE]);
      else traceBoundaries(map, this.#words);
      this.#drawOverlay();
    } else {
      palette ??= view === "distinct" ? distinctColours(map) : meanColours(map, picture);
      map.expand(this.#words, palette);
      this.#context.putImageData(this.#image, 0, 0);
      if (view === "wipe") this.#drawPicture(picture, wipe);
    }
    if (highlight !== null) {
      highlightLabel(map, highlight, this.#words);
      this.#drawOverlay();
    }
  }

  /**
   * Show a picture that has no labels yet.
   * @param {CanvasImageSource} picture
   * @param {{width: number, height: number}} size
   */
  paintPicture(picture, size) {
    resize(this.canvas, size);
    this.#drawPicture(picture, 1);
  }

  /** @param {LabelMap} map */
  #fit(map) {
    resize(this.canvas, map);
    if (this.#image.width === map.width && this.#image.height === map.height) return;
    this.#image = new ImageData(map.width, map.height);
    this.#words = new Uint32Array(this.#image.data.buffer);
  }

  /**
   * @param {CanvasImageSource | undefined} picture
   * @param {number} share of the width to cover, from the left
   */
  #drawPicture(picture, share) {
    if (!picture) throw new Error("this view needs the picture");
    const { width, height } = this.canvas;
    this.#context.save();
    this.#context.beginPath();
    this.#context.rect(0, 0, Math.round(share * width), height);
    this.#context.clip();
    this.#context.drawImage(picture, 0, 0, width, height);
    this.#context.restore();
  }

  /** putImageData replaces pixels, so blending takes a second canvas. */
  #drawOverlay() {
    resize(this.#overlay.canvas, this.#image);
    this.#overlay.putImageData(this.#image, 0, 0);
    this.#context.drawImage(this.#overlay.canvas, 0, 0);
  }
}

/**
 * A light line with a dark side shows on any picture.
 * @param {LabelMap} map
 * @param {Uint32Array} words
 */
function traceBoundaries({ labels, width, height }, words) {
  words.fill(0);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (x + 1 < width && labels[at] !== labels[at + 1]) {
        words[at] = LINE;
        words[at + 1] = LINE_SHADOW;
      }
      if (y + 1 < height && labels[at] !== labels[at + width]) {
        words[at] = LINE;
        words[at + width] = LINE_SHADOW;
      }
    }
  }
}

/**
 * @param {LabelMap} map
 * @param {number} label
 * @param {Uint32Array} words
 */
function highlightLabel({ labels, width }, label, words) {
  words.fill(DIMMED);
  for (let at = labels.indexOf(label); at >= 0; at = labels.indexOf(label, at + 1)) {
    const x = at % width;
    words[at] = 0;
    if (x > 0) outline(at, at - 1);
    if (x + 1 < width) outline(at, at + 1);
    if (at >= width) outline(at, at - width);
    if (at + width < labels.length) outline(at, at + width);
  }

  /** @type {(inside: number, neighbour: number) => void} */
  function outline(inside, neighbour) {
    if (labels[neighbour] === label) return;
    words[inside] = OUTLINE;
    words[neighbour] = OUTLINE_SHADOW;
  }
}
