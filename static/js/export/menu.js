/** The "Download" button and its menu, the same for the live view and for a card. */
import { dimensions } from "../live/parts.js";
import { cloneTemplate, fill, slot } from "../slots.js";
import { METHODS } from "./catalog.js";
import { Formats } from "./formats.js";
import { showAtFullSize } from "./full-size.js";
import { counted, pixelsIn } from "./wording.js";

/** @typedef {import("./download.js").Result} Result */

const GAP = 6;
/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

/** A dialog, since Safari has popovers only from 17. Event: `chosen`, when a file is asked for. */
export class Menu extends EventTarget {
  button = cloneTemplate(document, "menu-button");
  #dialog = /** @type {HTMLDialogElement} */ (cloneTemplate(document, "menu"));
  #fullSize = slot(this.#dialog, "full-size");
  #formats;
  #current;
  #onToggle;

  /**
   * @param {HTMLElement} parent
   * @param {() => Result | Promise<Result>} current what is on screen at this moment
   * @param {(open: boolean) => void} [onToggle]
   */
  constructor(parent, current, onToggle) {
    super();
    const dialog = this.#dialog;
    this.#current = current;
    this.#onToggle = onToggle;
    this.#formats = new Formats(current);
    this.#fullSize.before(this.#formats.element);
    parent.append(this.button, dialog);

    this.button.addEventListener("click", () => this.#open());
    dialog.addEventListener("close", () => this.#toggled());
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog) this.#close(); // A click on the backdrop arrives as this.
    });
    dialog.addEventListener("keydown", (event) => this.#press(event));
    for (const type of ["resize", "scroll"]) addEventListener(type, () => this.#place());
    this.#formats.addEventListener("chosen", () => this.dispatchEvent(new Event("chosen")));
    this.#formats.addEventListener("saved", () => this.#close());
    this.#formats.addEventListener("failed", () => this.#open());
    this.#fullSize.addEventListener("click", async () => {
      const result = await current();
      this.#close();
      showAtFullSize(result);
    });
  }

  /** Call this when the result changes. */
  async refresh() {
    if (!this.#isOpen) return;
    const result = await this.#current();
    const { method, map, original } = result;
    const { title } = METHODS[method];
    this.#formats.describe(result);
    fill(this.#dialog, { about: `${title}, ${counted(method, map.count)}, ${dimensions(map)}` });
    this.#fullSize.hidden = !original || pixelsIn(original) <= pixelsIn(map);
    if (original) {
      const extent = `These regions on all ${dimensions(original)} pixels, with a preview first.`;
      fill(this.#fullSize, { extent });
    }
    this.#place();
  }

  get #isOpen() {
    return this.#dialog.open;
  }

  #open() {
    if (this.#isOpen) return;
    this.#formats.clearError();
    this.button.focus({ preventScroll: true }); // Closing returns to it; Safari's click skips this.
    this.#dialog.showModal();
    this.#place();
    this.#toggled();
  }

  #toggled() {
    this.button.ariaExpanded = String(this.#isOpen);
    this.#onToggle?.(this.#isOpen);
    this.refresh();
  }

  #close() {
    this.#dialog.close();
  }

  /** Under the button if there is room, else over it, and always inside the window. */
  #place() {
    if (!this.#isOpen) return;
    const { top, right, bottom } = this.button.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = this.#dialog;
    const lowest = innerHeight - height - GAP;
    const above = top - height - GAP;
    const y = bottom + GAP > lowest && above > 0 ? above : Math.min(bottom + GAP, lowest);
    style.left = `${Math.max(GAP, right - width)}px`;
    style.top = `${Math.max(GAP, y)}px`;
  }

  get #items() {
    return [...this.#dialog.querySelectorAll("button")].filter(({ hidden }) => !hidden);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const items = this.#items;
    const at = items.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    items.at((at + STEPS[event.key]) % items.length)?.focus();
  }
}
