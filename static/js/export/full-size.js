/** Runs a photo at its full size in a dialog, and shows the result before anything is saved. */
import { dimensions } from "../live/parts.js";
import { cloneTemplate, fill, slot } from "../slots.js";
import { errorMessage, post } from "../transport/requests.js";
import { pointerFraction } from "../views/canvas.js";
import { LabelMap } from "../views/label-map.js";
import { Painter } from "../views/painter.js";
import { differences, METHODS, scaledValues } from "./catalog.js";
import { fetchFile } from "./download.js";
import { Formats } from "./formats.js";
import { busyFor, counted, duration, isCutShort, pixelsIn, STOP_REASONS } from "./wording.js";

/** @typedef {import("./download.js").Result} Result */
/** @typedef {NonNullable<Result["original"]>} Original */

/** @param {Result} small the result at working size */
export function runAtFullSize(small) {
  if (small.original) new FullSize(small, small.original).run();
}

class FullSize {
  #dialog = /** @type {HTMLDialogElement} */ (cloneTemplate(document, "full-size-dialog"));
  #picture = slot(this.#dialog, "preview", HTMLImageElement);
  #closing = new AbortController();
  #small;
  #original;
  #values;

  /**
   * @param {Result} small
   * @param {Original} original
   */
  constructor(small, original) {
    const dialog = this.#dialog;
    const { method, map, look } = small;
    const { title, budget, sized } = METHODS[method];
    const scale = Math.sqrt(Math.min(pixelsIn(original), budget) / pixelsIn(map));
    this.#small = small;
    this.#original = original;
    this.#values = scaledValues(method, small.values, scale);

    const scaled = differences(sized, this.#values, small.values);
    fill(dialog, {
      title: `${title} at full size`,
      scaled: scaled && `To find regions like those at ${dimensions(map)}, it uses: ${scaled}.`,
    });
    new Painter(slot(dialog, "stand-in", HTMLCanvasElement)).paint(map, {
      ...look,
      highlight: null,
    });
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
    const { method, look, name } = this.#small;
    const { file } = this.#original;
    /** @type {import("../transport/requests.js").RequestOptions} */
    const options = {
      signal: this.#closing.signal,
      onBusy: (seconds) => this.#showStatus("working", busyFor(seconds)),
    };
    try {
      this.#showStatus("working", `Segmenting the ${dimensions(this.#original)} photo…`);
      const reply = await (await post(`api/segment/${method}`, this.#values, file, options)).json();
      /** @type {Result} */
      const result = {
        name,
        tag: `${method}-full`,
        input: file,
        maxPixels: METHODS[method].budget,
        original: this.#original,
        method,
        values: this.#values,
        stopped: reply.stopped,
        map: new LabelMap(reply),
        look,
      };
      // The server draws it, since phones refuse so large a canvas.
      this.#showStatus("working", "Drawing the preview…");
      result.drawn = await fetchFile(result, String(look.view), options);
      this.#picture.src = URL.createObjectURL(result.drawn);
      this.#showResult(result, reply.seconds);
    } catch (error) {
      if (!this.#closing.signal.aborted) this.#showStatus("failed", errorMessage(error));
    }
  }

  /**
   * @param {Result} result
   * @param {number} seconds
   */
  #showResult(result, seconds) {
    const { method, map, stopped } = result;
    const formats = new Formats(() => result);
    formats.describe(result);
    slot(this.#dialog, "side").append(formats.element);
    const sentences = [
      `${counted(method, map.count)} at ${dimensions(map)}, in ${duration(seconds)}.`,
    ];
    if (pixelsIn(map) < pixelsIn(this.#original)) {
      sentences.push(`The photo is ${dimensions(this.#original)}, more than this method takes.`);
    }
    if (isCutShort(result)) sentences.push(`${STOP_REASONS[stopped]}: this is its best so far.`);
    this.#showStatus("done", sentences.join(" "));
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
