/** The picture: the last result, drawn in the chosen view. */
import { Still } from "../sources/still.js";
import { Painter } from "../views/painter.js";
import { distinctColour } from "../views/palette.js";
import { atScreenSize, isCrisp, MAX_CANVAS_PIXELS } from "../views/screen.js";
import { ColourKeys } from "./colour-keys.js";
import { release } from "./loop.js";
import { part } from "./parts.js";
import { RegionInspector } from "./region-inspector.js";

export class Stage {
  /** @type {import("./loop.js").SegmentedFrame | null} */
  shown = null;
  /** @type {Still | null} the still on screen, with or without its regions */
  still = null;
  /** @type {import("../views/painter.js").View} */
  #view = "mean";
  /** @type {import("../views/label-map.js").LabelMap | null} the map at the canvas's size */
  #drawn = null;
  /** @type {number | null} */
  #highlight = null;
  #shownWidth = 0;
  #colourKeys = new ColourKeys();
  #painter;
  #frame;
  #wipe;
  #inspector;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#painter = new Painter(part(root, "canvas", HTMLCanvasElement));
    this.#frame = part(root, "picture");
    this.#wipe = part(root, "wipe", HTMLInputElement);
    this.#wipe.addEventListener("input", () => this.#paint());
    this.#inspector = new RegionInspector(root, () => {
      if (this.shown && this.#inspector.find(this.shown.map) !== this.#highlight) this.#paint();
    });
    new ResizeObserver(([{ contentRect }]) => {
      this.#shownWidth = contentRect.width;
      this.#redraw();
    }).observe(this.#frame);
  }

  /** @param {import("../views/painter.js").View} view */
  setView(view) {
    this.#view = view;
    this.#frame.dataset.view = view;
    this.#redraw();
  }

  /**
   * Show a still while its regions are on their way.
   * @param {Still} still
   */
  preview(still) {
    const { picture } = still;
    this.#replace(null);
    this.still = still;
    this.#fit(picture);
    this.#frame.removeAttribute("data-crisp");
    this.#painter.paintPicture(picture, picture);
  }

  /** @param {import("./loop.js").SegmentedFrame} shown */
  show(shown) {
    this.#replace(shown);
    this.still = shown.source instanceof Still ? shown.source : null;
    this.#fit(shown.map);
    this.#redraw();
  }

  /**
   * How the last result is drawn, for `Painter.paint`.
   * @returns {import("../views/painter.js").Look}
   */
  get look() {
    const view = this.#view;
    const keys = view === "distinct" && this.shown && this.#colourKeys.of(this.shown.map);
    const palette = keys ? Uint32Array.from(keys, (key) => distinctColour(key)) : undefined;
    const wipe = this.#wipe.valueAsNumber / 100;
    return { view, palette, keys: keys || undefined, wipe, highlight: this.#highlight };
  }

  /** @param {import("./loop.js").SegmentedFrame | null} shown */
  #replace(shown) {
    if (shown?.source !== this.shown?.source) this.#inspector.clear();
    if (
      shown?.source !== this.shown?.source ||
      shown?.request.method !== this.shown?.request.method
    ) {
      this.#colourKeys.forget();
    }
    if (this.shown) release(this.shown);
    this.shown = shown;
    this.#frame.toggleAttribute("data-segmented", Boolean(shown));
  }

  /** @param {{width: number, height: number}} size */
  #fit({ width, height }) {
    this.#frame.style.setProperty("--aspect", (width / height).toFixed(3));
    this.#frame.toggleAttribute("data-shown", true);
    this.#frame.toggleAttribute("data-tall", height > width);
  }

  /**
   * Canvas pixels to a side of one of the map's. A still has time to be drawn crisply.
   * @param {{width: number, height: number}} map
   */
  #upscaleFactor({ width, height }) {
    const wanted = Math.ceil((this.#shownWidth * devicePixelRatio) / width);
    const most = Math.floor(Math.sqrt(MAX_CANVAS_PIXELS / (width * height)));
    return Math.max(1, Math.min(wanted, most));
  }

  #redraw() {
    if (!this.shown) return;
    const { map } = this.shown;
    const lined = this.#view === "boundaries";
    this.#drawn = lined
      ? atScreenSize(map, this.#shownWidth)
      : map.enlarged(this.still ? this.#upscaleFactor(map) : 1);
    this.#frame.toggleAttribute("data-crisp", isCrisp(this.#drawn, this.#shownWidth, lined));
    this.#paint();
  }

  #paint() {
    if (!this.shown || !this.#drawn) return;
    const { map, picture } = this.shown;
    this.#highlight = this.#inspector.find(map);
    this.#frame.style.setProperty("--wipe", `${this.#wipe.value}%`);
    this.#painter.paint(this.#drawn, { ...this.look, picture });
  }
}
