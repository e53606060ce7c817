/** Carries a result over to its photo's full size, and shows that before anything is saved. */
import { dimensions } from "../live/parts.js";
import { cloneTemplate, fill, slot } from "../slots.js";
import { errorMessage } from "../transport/requests.js";
import { pointerFraction } from "../views/canvas.js";
import { Painter } from "../views/painter.js";
import { METHODS } from "./catalog.js";
import { fetchFile } from "./download.js";
import { Formats } from "./formats.js";
import { busyFor, counted, pixelsIn } from "./wording.js";

/** @typedef {import("./download.js").Result} Result */
/** @typedef {NonNullable<Result["original"]>} Original */

/** @param {Result} small the result at working size */
export function showAtFullSize(small) {
  if (small.original) new FullSize(small, small.original).run();
}

class FullSize {
  #dialog = /** @type {HTMLDialogElement} */ (cloneTemplate(document, "full-size-dialog"));
  #picture = slot(this.#dialog, "preview", HTMLImageElement);
  #closing = new AbortController();
  #small;
  #original;

  /**
   * @param {Result} small
   * @param {Original} original
   */
  constructor(small, original) {
    const dialog = this.#dialog;
    const { method, map, look } = small;
    this.#small = small;
    this.#original = original;
    fill(dialog, { title: `${METHODS[method].title} at full size` });
    new Painter(slot(dialog, "stand-in", HTMLCanvasElement)).paint(map, look);
    const actual = slot(dialog, "actual", HTMLInputElement);
    actual.addEventListener("input", () => this.#magnify(actual.checked, { x: 0.5, y: 0.5 }));
    this.#picture.addEventListener("click", (event) => {
      actual.checked = !actual.checked;
      this.#magnify(actual.checked, pointerFraction(this.#picture, event));
    });
    slot(dialog, "again").addEventListener("click", () => this.run());
    dialog.addEventListener("close", () => {
      this.#closing.abort();
      URL.revokeObjectURL(this.#picture.src);
      dialog.remove();
    });
    document.body.append(dialog);
    dialog.showModal();
  }

  async run() {
    /** @type {Result} */
    const result = { ...this.#small, tag: `${this.#small.method}-full`, enlarged: true };
    /** @type {import("../transport/requests.js").RequestOptions} */
    const options = {
      signal: this.#closing.signal,
      onBusy: (seconds) => this.#showStatus("working", busyFor(seconds)),
    };
    try {
      this.#showStatus("working", `Fitting the regions to ${dimensions(this.#original)} pixels…`);
      // The server draws it, since phones refuse so large a canvas.
      result.drawn = await fetchFile(result, String(result.look.view), options);
      this.#picture.src = URL.createObjectURL(result.drawn);
      await new Promise((loaded) => this.#picture.addEventListener("load", loaded, { once: true }));
      this.#showResult(result);
    } catch (error) {
      if (!this.#closing.signal.aborted) this.#showStatus("failed", errorMessage(error));
    }
  }

  /** @param {Result} result */
  #showResult(result) {
    const formats = new Formats(() => result);
    formats.describe(result);
    slot(this.#dialog, "side").append(formats.element);
    const size = { width: this.#picture.naturalWidth, height: this.#picture.naturalHeight };
    const found = `The same ${counted(result.method, result.map.count)} at ${dimensions(size)}.`;
    const limit = ` The photo is ${dimensions(this.#original)}, more than the server takes.`;
    this.#showStatus("done", pixelsIn(size) < pixelsIn(this.#original) ? found + limit : found);
  }

  /**
   * @param {boolean} actual whether to give each pixel a pixel of the page
   * @param {{x: number, y: number}} centre as shares of the picture
   */
  #magnify(actual, { x, y }) {
    const view = slot(this.#dialog, "window");
    view.classList.toggle("actual", actual);
    view.scrollTo(
      x * view.scrollWidth - view.clientWidth / 2,
      y * view.scrollHeight - view.clientHeight / 2,
    );
  }

  /**
   * @param {"working" | "done" | "failed"} state
   * @param {string} outcome
   */
  #showStatus(state, outcome) {
    this.#dialog.dataset.state = state;
    fill(this.#dialog, { outcome });
  }
}
