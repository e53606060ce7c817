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

export class Menu {
  button = cloneTemplate(document, "menu-button");
  #popover = cloneTemplate(document, "menu");
  #fullSize = slot(this.#popover, "full-size");
  #formats;
  #current;

  /**
   * @param {HTMLElement} parent
   * @param {() => Result | Promise<Result>} current what is on screen at this moment
   * @param {(open: boolean) => void} [onToggle]
   */
  constructor(parent, current, onToggle) {
    const popover = this.#popover;
    this.#current = current;
    this.#formats = new Formats(current);
    this.#fullSize.before(this.#formats.element);
    parent.append(this.button, popover);
    /** @type {HTMLButtonElement} */ (this.button).popoverTargetElement = popover;

    popover.addEventListener("beforetoggle", ({ newState }) => {
      if (newState === "open") this.#formats.clearError();
      requestAnimationFrame(() => this.#place());
    });
    popover.addEventListener("toggle", () => {
      this.button.ariaExpanded = String(this.#isOpen);
      onToggle?.(this.#isOpen);
      this.refresh();
    });
    popover.addEventListener("keydown", (event) => this.#press(event));
    popover.addEventListener("focusout", ({ relatedTarget: next }) => {
      if (next instanceof Node && next !== this.button && !popover.contains(next)) this.#close();
    });
    addEventListener("resize", () => this.#place());
    this.#formats.addEventListener("saved", () => this.#close());
    this.#formats.addEventListener("failed", () => popover.togglePopover(true));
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
    fill(this.#popover, { about: `${title}, ${counted(method, map.count)}, ${dimensions(map)}` });
    this.#fullSize.hidden = !original || pixelsIn(original) <= pixelsIn(map);
    if (original) {
      const extent = `These regions on all ${dimensions(original)} pixels, with a preview first.`;
      fill(this.#fullSize, { extent });
    }
    this.#place();
  }

  get #isOpen() {
    return this.#popover.matches(":popover-open");
  }

  #close() {
    this.#popover.togglePopover(false);
  }

  /** Under the button if there is room, else over it, and always inside the window. */
  #place() {
    if (!this.#isOpen) return;
    const { top, right, bottom } = this.button.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = this.#popover;
    const lowest = innerHeight - height - GAP;
    const above = top - height - GAP;
    const y = bottom + GAP > lowest && above > 0 ? above : Math.min(bottom + GAP, lowest);
    style.left = `${scrollX + Math.max(GAP, right - width)}px`;
    style.top = `${scrollY + Math.max(GAP, y)}px`;
    if (!this.#popover.contains(document.activeElement)) {
      this.#items[0].focus({ preventScroll: true });
    }
  }

  get #items() {
    return [...this.#popover.querySelectorAll("button")].filter(({ hidden }) => !hidden);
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
