import { Controls } from "../controls.js";

/** @typedef {import("../controls.js").Values} Values */

/** A card's values. Each is whichever the reader set last: here, or in the live view. */
export class CardSettings {
  /** @type {Set<string>} those that were set here */
  #own = new Set();
  /** @type {Values} the live view's sliders, when last seen */
  #sliders = {};
  #prefix;

  /**
   * @param {string} method
   * @param {HTMLElement} root
   * @param {() => void} onEdit
   */
  constructor(method, root, onEdit) {
    this.#prefix = `${method}.`;
    this.controls = new Controls(root, (_, name) => {
      this.#own.add(name);
      onEdit();
    });
    const query = new URLSearchParams(location.search);
    const refused = this.controls.readQuery(query, this.#prefix);
    for (const name in this.controls.schemas) {
      const key = this.#prefix + name;
      if (query.has(key) && !refused.includes(key)) this.#own.add(name);
    }
  }

  /**
   * @param {Values} sliders the live view's, for this method
   * @param {Values} [used] those that the server used for a frame, having scaled them to its size
   */
  follow(sliders, used = sliders) {
    const moved = Object.entries(sliders).filter(
      ([name, value]) => name in this.#sliders && value !== this.#sliders[name],
    );
    for (const [name] of moved) this.#own.delete(name);
    this.#sliders = sliders;
    const own = Object.entries(this.controls.values).filter(([name]) => this.#own.has(name));
    // Where two values exclude each other, the later wins.
    for (const values of [used, Object.fromEntries(own), Object.fromEntries(moved)]) {
      this.controls.set(values);
    }
  }

  reset() {
    this.#own.clear();
    this.controls.reset();
    this.controls.set(this.#sliders);
  }

  /**
   * @param {URLSearchParams} query
   * @param {boolean} withFollowed whether to write the values that it follows, too
   */
  writeQuery(query, withFollowed) {
    const { values, schemas } = this.controls;
    for (const [name, value] of Object.entries(values)) {
      const implied = (withFollowed ? {} : this.#sliders)[name] ?? schemas[name].default;
      const isNeeded = value !== implied && (withFollowed || this.#own.has(name));
      if (isNeeded) query.set(this.#prefix + name, String(value ?? "auto"));
      else query.delete(this.#prefix + name);
    }
  }
}
