/** The list of downloads, which a menu and the full-size preview both hold. */
import { setText } from "../live/parts.js";
import { cloneTemplate, slot } from "../slots.js";
import { errorMessage } from "../transport/requests.js";
import { METHODS } from "./catalog.js";
import { fetchFile, pictureAsShown, save, whyUnavailable } from "./download.js";
import { busyFor } from "./wording.js";

/** @typedef {import("./download.js").Result} Result */

const OF_AN_OBJECT = ["cutout", "mask"];

/**
 * An item that cannot be used stays within the keyboard's reach, so that its reason can be read.
 * @param {HTMLElement} item
 * @param {string | undefined} reason
 */
function setDisabled(item, reason) {
  item.ariaDisabled = String(Boolean(reason));
  setText(slot(item, "reason"), reason ?? "");
}

/** Events: `chosen`, and then `saved` or `failed`. */
export class Formats extends EventTarget {
  element = cloneTemplate(document, "formats");
  #items = [...this.element.querySelectorAll("button")];
  #status = slot(this.element, "progress");
  #current;

  /** @param {() => Result | Promise<Result>} current */
  constructor(current) {
    super();
    this.#current = current;
    for (const item of this.#items) item.addEventListener("click", () => this.#download(item));
  }

  /** @param {Result} result */
  describe(result) {
    for (const item of this.#items) setDisabled(item, whyUnavailable(result, item.value));
    const hasObject = result.method === "grabcut" || typeof result.look.highlight === "number";
    for (const item of this.#items) item.hidden = OF_AN_OBJECT.includes(item.value) && !hasObject;
    const isClasses = METHODS[result.method].labels === "classes";
    setText(slot(this.element, "kind"), isClasses ? "Classes" : "Regions");
  }

  /** Take down the last error. A download that is on its way keeps its message. */
  clearError() {
    if (this.#status.classList.contains("failed")) this.#showStatus("");
  }

  /** @param {HTMLButtonElement} item */
  async #download(item) {
    if (item.ariaDisabled === "true" || item.ariaBusy) return;
    item.ariaBusy = "true";
    this.dispatchEvent(new Event("chosen"));
    this.#showStatus("Preparing the file…");
    try {
      const onBusy = (/** @type {number} */ seconds) => this.#showStatus(busyFor(seconds));
      const result = await this.#current();
      const isPicture = item.value === "picture";
      save(await (isPicture ? pictureAsShown(result) : fetchFile(result, item.value, { onBusy })));
      this.#showStatus("");
      this.dispatchEvent(new Event("saved"));
    } catch (error) {
      this.dispatchEvent(new Event("failed"));
      this.#showStatus(errorMessage(error), true);
    } finally {
      item.ariaBusy = null;
    }
  }

  /** @param {string} text */
  #showStatus(text, failed = false) {
    this.#status.classList.toggle("failed", failed);
    setText(this.#status, text);
  }
}
