import { slot } from "../slots.js";
import { updateUrl } from "../url.js";

/** Which methods take part, on how many pixels and in which view, kept in step with the URL. */
export class Choices {
  #methods;
  #views;
  #samePixels;
  #wipe;
  #cards;
  #live;

  /**
   * @param {HTMLElement} root
   * @param {import("./card.js").Card[]} cards
   * @param {import("../live/live-view.js").LiveView} live
   * @param {{onSelection: () => void, onLook: () => void}} hooks `onSelection` is for methods and pixels
   */
  constructor(root, cards, live, { onSelection, onLook }) {
    this.#cards = cards;
    this.#live = live;
    this.#methods = [...slot(root, "methods").querySelectorAll("input")];
    this.#views = [...slot(root, "views").querySelectorAll("input")];
    this.#samePixels = slot(root, "same-pixels", HTMLInputElement);
    this.#wipe = slot(root, "wipe", HTMLInputElement);
    this.#read(new URLSearchParams(location.search));
    for (const [inputs, act] of /** @type {const} */ ([
      [[...this.#methods, this.#samePixels], onSelection],
      [[...this.#views, this.#wipe], onLook],
    ])) {
      for (const input of inputs) {
        input.addEventListener("input", () => {
          this.saveToUrl();
          act();
        });
      }
    }
  }

  get methods() {
    return this.#methods.filter(({ checked }) => checked).map(({ value }) => value);
  }

  get samePixels() {
    return this.#samePixels.checked;
  }

  get look() {
    const view = /** @type {import("../views/painter.js").View} */ (
      this.#views.find(({ checked }) => checked)?.value
    );
    return { view, wipe: this.#wipe.valueAsNumber / 100 };
  }

  saveToUrl() {
    this.#live.saveToUrl();
    updateUrl(this.#write);
  }

  get #groups() {
    return Object.entries({
      "compare.methods": this.#methods,
      "compare.view": this.#views,
      "compare.pixels": [this.#samePixels],
    });
  }

  /** @param {URLSearchParams} query */
  #read(query) {
    for (const [key, inputs] of this.#groups) {
      const values = query.get(key)?.split(",") ?? [];
      if (!inputs.some(({ value }) => values.includes(value))) continue;
      for (const input of inputs) input.checked = values.includes(input.value);
    }
  }

  /** @param {URLSearchParams} query */
  #write = (query) => {
    for (const { method, settings } of this.#cards) {
      // A link holds the sliders of one live method only, so other cards that take part need theirs.
      settings.writeQuery(query, method !== this.#live.method && this.methods.includes(method));
    }
    for (const [key, inputs] of this.#groups) {
      const values = inputs.filter(({ checked }) => checked).map(({ value }) => value);
      if (inputs.every((input) => input.checked === input.defaultChecked)) query.delete(key);
      else query.set(key, values.join());
    }
  };
}
