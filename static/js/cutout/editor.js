/** The cut-out editor. The picture stays on a socket of its own, so a stroke sends only the marks. */
import { Frame } from "../compare/frame.js";
import { Zoom } from "../compare/zoom.js";
import { DrawingTool } from "../drawing/drawing-tool.js";
import { fetchFile, save } from "../export/download.js";
import { busyFor, pixelsIn } from "../export/wording.js";
import { Loop } from "../live/loop.js";
import { SERVER_MESSAGES } from "../live/notices.js";
import { dimensions, setText } from "../live/parts.js";
import { cloneTemplate, fill, slot } from "../slots.js";
import { Still } from "../sources/still.js";
import { errorMessage } from "../transport/requests.js";
import { context2d, resize } from "../views/canvas.js";
import { pack } from "../views/palette.js";

/** @typedef {import("../live/loop.js").SegmentedFrame} SegmentedFrame */

const REQUEST = { method: "grabcut", parameters: {}, steady: false, pixels: null, saver: false };
/** By label. The background stays faintly in sight, so that a missing part can be drawn on. */
const OPACITIES = [pack(0, 0, 0, 72), pack(0, 0, 0, 255)];
const NOTHING_FOUND = "No object was found. Draw on it with Keep.";

/** Its dialog has the event `paint`, once each result is on the canvas. */
export class Editor {
  #dialog = /** @type {HTMLDialogElement} */ (cloneTemplate(document, "cutout"));
  #canvas = slot(this.#dialog, "canvas", HTMLCanvasElement);
  #finished = slot(this.#dialog, "finished", HTMLImageElement);
  #buttons = [...slot(this.#dialog, "files").querySelectorAll("button")];
  /** @type {Frame | undefined} */
  #frame;
  /** @type {SegmentedFrame | null} the result, if it is of the present marks and has an object */
  #cut = null;
  /** @type {Map<string, File>} its files so far, by format */
  #files = new Map();
  #fetching = new AbortController();
  #isBlank = true;
  #zoom;
  #drawing;
  #loop;

  constructor() {
    const dialog = document.body.appendChild(this.#dialog);
    const [view, picture] = [slot(dialog, "window"), slot(dialog, "picture")];
    this.#zoom = new Zoom(dialog, slot(dialog, "zoom", HTMLInputElement), () => {});
    this.#zoom.attach(view);
    this.#drawing = new DrawingTool(slot(dialog, "drawing"), { view, picture }, () =>
      this.#marksChanged(),
    );
    const brush = slot(dialog, "brush", HTMLInputElement);
    this.#drawing.radius = brush.valueAsNumber;
    brush.addEventListener("input", () => {
      this.#drawing.radius = brush.valueAsNumber;
    });
    this.#loop = new Loop({
      request: () => ({ ...REQUEST, marks: this.#drawing.marks }),
      onResult: (shown) => this.#show(shown),
      onStatus: (status) => status !== "working" && this.#say(SERVER_MESSAGES[status]),
      onError: (message) => this.#say(message, true),
      onReconnect: () => {},
    });
    for (const button of this.#buttons) button.addEventListener("click", () => this.#press(button));
    dialog.addEventListener("close", () => this.#loop.setActive(this.isOpen));
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /**
   * @param {import("../live/live-view.js").Frozen} frozen
   * @param {DrawingTool["marks"]} marks to start from, unless it has had this picture before
   */
  async open(frozen, marks) {
    const frame = new Frame(frozen);
    if (!(await this.#frame?.equals(frame))) {
      const still = new Still({ ...frozen, file: await frozen.frame.arrayBuffer() });
      this.#setFrame(frame, marks);
      this.#loop.setSource(still); // Sent at once, so that the first mark need not wait for it.
    }
    if (!this.isOpen) this.#dialog.showModal();
    this.#drawing.focus();
    this.#loop.setActive(true);
  }

  /** @type {(frame: Frame, marks: DrawingTool["marks"]) => void} */
  #setFrame(frame, marks) {
    const { picture } = frame.whole;
    const size = frame.original ?? picture;
    const most = Number(this.#dialog.dataset.mostPixels);
    const limit = pixelsIn(size) > most ? `, saved at ${most / 1e6} megapixels` : "";
    this.#frame = frame;
    fill(this.#dialog, { about: `${frame.name}, ${dimensions(size)}${limit}` });
    this.#dialog.style.setProperty("--aspect", String(picture.width / picture.height));
    this.#zoom.reset();
    this.#drawing.reset(marks);
    this.#drawing.choose("Keep");
    this.#paint(null);
    this.#marksChanged();
  }

  #marksChanged() {
    const isBlank = !this.#drawing.marks.length;
    if (isBlank) this.#drawing.choose("Box");
    else if (this.#isBlank && this.#drawing.chosen.value === "Box") this.#drawing.choose("Keep");
    this.#isBlank = isBlank;
    this.#fetching.abort();
    this.#fetching = new AbortController();
    this.#files.clear();
    this.#setCut(null);
    this.#preview(null);
    this.#say("");
    if (isBlank) this.#paint(null);
    else this.#loop.refresh();
  }

  /** @param {SegmentedFrame} shown */
  #show(shown) {
    const { map, request } = shown;
    if (this.#isBlank) return this.#say("");
    if (!request.marks.length) return;
    this.#paint(map);
    if (request.marks !== this.#drawing.marks) return;
    const share = (100 * (map.areas[1] ?? 0)) / pixelsIn(map);
    const amount = share < 1 ? "under 1" : Math.round(share);
    const found = `The object is ${amount}% of the picture. Correct it with Keep and Remove.`;
    this.#setCut(share ? shown : null);
    this.#say(share ? found : NOTHING_FOUND);
    this.#dialog.dispatchEvent(new Event("paint"));
  }

  /** @param {import("../views/label-map.js").LabelMap | null} map */
  #paint(map) {
    const { picture } = /** @type {Frame} */ (this.#frame).whole;
    const context = context2d(this.#canvas);
    const { width, height } = map ?? picture;
    resize(this.#canvas, { width, height });
    if (map) {
      const mask = new ImageData(width, height);
      map.expand(new Uint32Array(mask.data.buffer), OPACITIES);
      context.putImageData(mask, 0, 0);
    }
    context.globalCompositeOperation = map ? "source-in" : "copy";
    context.drawImage(picture, 0, 0, width, height);
  }

  /** @param {SegmentedFrame | null} cut */
  #setCut(cut) {
    this.#cut = cut;
    for (const button of this.#buttons) button.disabled = !cut;
  }

  /** @param {HTMLButtonElement} button */
  async #press(button) {
    const isPreview = button === slot(this.#dialog, "preview");
    if (button.hasAttribute("aria-busy")) return;
    if (isPreview && !this.#finished.hidden) return this.#preview(null);
    const { signal } = this.#fetching;
    button.setAttribute("aria-busy", "true");
    try {
      this.#say("Finishing the edge at full size…");
      const file = this.#files.get(button.value) ?? (await this.#fetch(button.value, signal));
      if (signal.aborted) return;
      this.#files.set(button.value, file);
      if (isPreview) this.#preview(file);
      else save(file);
      this.#say(isPreview ? "This is the file as it will be saved." : `Saved as ${file.name}.`);
    } catch (error) {
      if (!signal.aborted) this.#say(errorMessage(error), true);
    } finally {
      button.removeAttribute("aria-busy");
    }
  }

  /** @type {(format: string, signal: AbortSignal) => Promise<File>} */
  #fetch(format, signal) {
    const { name, sample, original, whole } = /** @type {Frame} */ (this.#frame);
    const { map, request, parameters, stopped } = /** @type {SegmentedFrame} */ (this.#cut);
    const source = { name, sample, original, input: whole.file };
    const enlarged = original && pixelsIn(original) > pixelsIn(map);
    const result = { method: request.method, values: parameters, stopped, map, look: {} };
    const onBusy = (/** @type {number} */ seconds) => this.#say(busyFor(seconds));
    return fetchFile({ ...source, ...result, enlarged }, format, { signal, onBusy });
  }

  /** @param {File | null} file */
  #preview(file) {
    URL.revokeObjectURL(this.#finished.src);
    if (file) this.#finished.src = URL.createObjectURL(file);
    else this.#finished.removeAttribute("src");
    this.#finished.hidden = !file;
    slot(this.#dialog, "preview").setAttribute("aria-pressed", String(Boolean(file)));
  }

  /** @param {string} text */
  #say(text, failed = false) {
    slot(this.#dialog, "status").classList.toggle("failed", failed);
    setText(slot(this.#dialog, "status"), text);
  }
}
