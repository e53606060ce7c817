import { DrawingTool } from "../drawing/drawing-tool.js";
import { METHODS } from "../export/catalog.js";
import { Menu } from "../export/menu.js";
import { counted, duration, isCutShort, pixelsIn, STOP_REASONS } from "../export/wording.js";
import { dimensions, formatInteger } from "../live/parts.js";
import { cloneTemplate, fill, slot } from "../slots.js";
import { CardPicture } from "./card-picture.js";
import { CardSettings } from "./card-settings.js";
import { Progress } from "./progress.js";

/** @typedef {import("./compare-request.js").Run} Run */
/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {"resting" | "working" | "done" | "failed" | "cancelled"} State */
/**
 * @typedef {object} Owner
 * @property {() => import("../views/painter.js").Look} look
 * @property {import("./zoom.js").Zoom} zoom
 * @property {HTMLElement} views
 * @property {(card: Card) => void} onRerun
 * @property {(run?: Run) => void} onEnd
 * @property {() => void} onEdit
 */

const PREVIEW_PIXELS = 480 * 360;

/** One method: its picture, its figures, its settings and its menu. */
export class Card {
  /** @type {State} */
  state = "resting";
  /** The most pixels that its last run on this frame was given, or 0. */
  pixelLimit = 0;
  /** @type {Run | null} the result on show, which stays until a later run succeeds */
  #run = null;
  /** @type {Frame | null} */
  #frame = null;
  /** @type {import("./compare-request.js").CompareRequest | null} */
  #request = null;
  /** @type {Menu | undefined} */
  #menu;
  #owner;
  /** @type {DrawingTool["marks"] | undefined} the live view's, when last taken */
  #followedMarks;
  #picture;
  #drawing;
  #progress;
  #settings;

  /**
   * @param {HTMLElement} element
   * @param {Owner} owner
   */
  constructor(element, owner) {
    this.element = element;
    this.method = String(element.dataset.method);
    this.#owner = owner;
    this.title = METHODS[this.method].title;
    this.#picture = new CardPicture(element, owner.zoom);
    this.#progress = new Progress(slot(element, "message"));
    this.#settings = cloneTemplate(element, "settings");
    this.settings = new CardSettings(this.method, this.#settings, () => this.#edited());
    this.controls = this.settings.controls;
    slot(this.#settings, "rerun").addEventListener("click", () => owner.onRerun(this));
    slot(this.#settings, "reset").addEventListener("click", () => {
      this.settings.reset();
      this.#edited();
    });
    slot(element, "again").addEventListener("click", () => {
      slot(element, "picture").focus();
      owner.onRerun(this);
    });
    const toggle = slot(element, "toggle");
    toggle.addEventListener("click", () => {
      const opening = toggle.ariaExpanded !== "true";
      toggle.ariaExpanded = String(opening);
      if (opening) element.append(this.#settings);
      else this.#settings.remove();
    });
    const toolbar = slot(element, "drawing");
    const [view, picture] = [slot(element, "picture"), slot(element, "zoomed")];
    const place = { view, picture, views: owner.views };
    if (toolbar) this.#drawing = new DrawingTool(toolbar, place, () => owner.onRerun(this));
  }

  get map() {
    return this.#run?.map;
  }

  get marks() {
    return this.#drawing?.marks ?? [];
  }

  /** @param {DrawingTool["marks"]} marks the live view's. Whichever were drawn last are used. */
  followMarks(marks) {
    if (marks !== this.#followedMarks) this.#drawing?.reset(marks);
    this.#followedMarks = marks;
  }

  /**
   * Show a picture that has not been segmented yet, no finer than this method will see it.
   * @param {ImageBitmap} picture
   */
  preview(picture) {
    const pixels = Math.min(PREVIEW_PIXELS, METHODS[this.method].budget);
    const scale = Math.min(1, Math.sqrt(pixels / pixelsIn(picture)));
    const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
    this.#picture.paintPicture(picture, { width, height });
    this.#picture.fit(picture);
  }

  /** @type {CardSettings["follow"]} */
  follow(sliders, used) {
    this.settings.follow(sliders, used);
    this.#markEdits();
  }

  /** @param {Frame} frame */
  setFrame(frame) {
    this.#request?.leave(this);
    this.#frame = frame;
    this.#run = null;
    this.#followedMarks = undefined;
    this.pixelLimit = 0;
    this.#setState("resting", "");
    this.#describe();
  }

  /** @param {import("./compare-request.js").CompareRequest} request */
  join(request) {
    this.#request?.leave(this);
    this.#request = request;
    this.pixelLimit = request.pixels;
    this.element.dataset.state = this.state = "working";
    slot(this.element, "picture").inert = false;
    if (!this.#run && this.#frame) this.preview(this.#frame.whole.picture);
    this.wait({ state: "sending" });
  }

  /** @param {import("./progress.js").Wait} wait */
  wait(wait) {
    this.#progress.show(wait);
  }

  /** @param {Run} run */
  finish(run) {
    this.#run = run;
    this.#setState("done", "");
    this.#describe();
    this.paint();
    this.#owner.onEnd(run);
  }

  /** @param {string} message */
  fail(message) {
    this.#endWithoutResult("failed", message);
  }

  cancel() {
    if (this.state !== "working") return;
    this.#request?.leave(this);
    this.#endWithoutResult("cancelled", "Cancelled.");
  }

  /** It takes no more part. If it comes back without its result, it runs again. */
  withdraw() {
    this.cancel();
    if (this.state !== "done") this.pixelLimit = 0;
  }

  paint() {
    if (!this.#run || this.element.hidden) return;
    const { map, input } = this.#run;
    this.#picture.paint(map, { ...this.#owner.look(), picture: input.picture });
  }

  /** @type {(state: State, message: string) => void} */
  #endWithoutResult(state, message) {
    this.#setState(state, this.#run ? `${message} This is the earlier result.` : message);
    this.#owner.onEnd();
  }

  /** @type {(state: State, message: string) => void} */
  #setState(state, message) {
    this.#request = null;
    this.element.dataset.state = this.state = state;
    this.#progress.end(message);
  }

  #describe() {
    const [run, frame] = [this.#run, this.#frame];
    this.element.toggleAttribute("data-result", Boolean(run));
    this.element.toggleAttribute("data-cut-short", Boolean(run && isCutShort(run)));
    this.#markEdits();
    if (!run || !frame) return;
    const { method, map, seconds, stopped, iterations } = run;
    const pixels = pixelsIn(map);
    const whole = dimensions(frame.whole.picture);
    const rounds = typeof iterations === "number" ? `after ${formatInteger(iterations)}` : "";
    fill(this.element, {
      time: duration(seconds),
      rate: `${duration(seconds / pixels)} a pixel`,
      count: counted(method, map.count),
      pixels: `${formatInteger(pixels)} pixels`,
      size:
        pixels < frame.pixels
          ? `${dimensions(map)},\nshrunk from ${whole}`
          : `${whole}, the whole frame`,
      stopped: STOP_REASONS[stopped],
      why: isCutShort(run)
        ? "not converged: its best so far"
        : rounds && `${rounds} iteration${iterations === 1 ? "" : "s"}`,
    });
    this.#menu ??= new Menu(slot(this.element, "actions"), () => this.#result);
    this.#menu.button.ariaLabel = `Download: ${METHODS[method].title}`;
    this.#menu.refresh();
  }

  /** @returns {import("../export/download.js").Result} */
  get #result() {
    const { input, ...run } = /** @type {Run} */ (this.#run);
    const { name, sample, original } = /** @type {Frame} */ (this.#frame);
    const look = { ...this.#owner.look(), picture: input.picture };
    return {
      ...run,
      name: sample ?? name,
      tag: this.method,
      original,
      input: input.file,
      sample: input.sample,
      look,
    };
  }

  #edited() {
    this.#markEdits();
    this.#owner.onEdit();
  }

  #markEdits() {
    const [used, set] = [this.#run?.values, this.controls.values];
    const edited = used && Object.keys(set).some((name) => set[name] !== used[name]);
    slot(this.#settings, "rerun").classList.toggle("primary", Boolean(edited));
    slot(this.#settings, "edited").hidden = !edited;
  }
}
