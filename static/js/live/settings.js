/** Everything that the reader can set. All but the marks are kept in step with the URL. */
import { Controls } from "../controls.js";
import { DrawingTool } from "../drawing/drawing-tool.js";
import { slot } from "../slots.js";
import { updateUrl } from "../url.js";
import { part } from "./parts.js";

export class Settings {
  #root;
  #options;
  /** @type {Map<string, {panel: HTMLElement, controls: Controls, drawing?: DrawingTool}>} */
  #methods = new Map();
  #views;
  /** @type {string | null} the sample last on show */
  #sample;

  /**
   * @param {HTMLElement} root
   * @param {(name: string) => void} onChange
   */
  constructor(root, onChange) {
    /** @type {(_: unknown, name: string) => void} */
    const changed = (_, name) => {
      this.#showMethod();
      this.saveToUrl();
      onChange(name);
    };
    this.#root = root;
    this.#options = [...root.querySelectorAll("[data-options]")].map(
      (group) => new Controls(group, changed),
    );
    for (const panel of root.querySelectorAll("fieldset")) {
      const { method } = panel.dataset;
      if (!method) continue;
      const toolbar = slot(panel, "drawing");
      const place = { picture: part(root, "picture"), views: part(root, "views") };
      const drawing = toolbar && new DrawingTool(toolbar, place, () => onChange("marks"));
      this.#methods.set(method, { panel, controls: new Controls(panel, changed), drawing });
    }
    this.#views = [...part(root, "views").querySelectorAll("input")];
    part(root, "views").addEventListener("input", () => changed(null, "view"));
    part(root, "reset").addEventListener("click", () => {
      this.controls.reset();
      changed(null, "reset");
    });

    const query = new URLSearchParams(location.search);
    /** The keys in the URL whose values were not allowed. */
    this.ignored = this.#options.flatMap((group) => group.readQuery(query));
    this.ignored.push(...this.controls.readQuery(query));
    const view = this.#views.find(({ value }) => value === query.get("view"));
    if (view) view.checked = true;
    else if (query.has("view")) this.ignored.push("view");
    this.#sample = query.get("sample");
    // In a link, the settings left out are the defaults. A page opened with none may differ.
    const isLink = [...query.keys()].some(this.#isSetting);
    if (!isLink) for (const group of this.#options) group.set({ steady: true });
    /** Whether the front page was opened with no settings. */
    this.isOpening = Boolean(root.dataset.opening) && !isLink;
    if (this.isOpening) {
      this.#sample = String(root.dataset.opening);
      for (const view of this.#views) view.checked = view.value === "wipe";
    }
    this.#showMethod();
  }

  /** @param {string} key of a query, which may also hold the tags that other sites add to links */
  #isSetting = (key) =>
    ["view", "sample"].includes(key) ||
    key.includes(".") ||
    key in this.#chosen ||
    [...this.#methods.values()].some(({ controls }) => key in controls.schemas);

  get #chosen() {
    return Object.assign({}, ...this.#options.map((group) => group.values));
  }

  /** The chosen method's controls. */
  get controls() {
    return /** @type {Controls} */ (this.#methods.get(this.#chosen.method)?.controls);
  }

  /** @param {string} method */
  schemasOf(method) {
    return this.#methods.get(method)?.controls.schemas ?? {};
  }

  /** @param {string} method */
  valuesOf(method) {
    return this.#methods.get(method)?.controls.values ?? {};
  }

  /** @param {string} method */
  marksOf(method) {
    return this.#methods.get(method)?.drawing?.marks ?? [];
  }

  /** Marks belong to one picture. */
  clearMarks() {
    for (const { drawing } of this.#methods.values()) drawing?.reset();
  }

  /** @returns {import("./loop.js").Request} */
  get request() {
    const { method, steady, size, saver } = this.#chosen;
    const [width, height] = size?.split("x") ?? [];
    return {
      method,
      parameters: this.controls.values,
      marks: this.marksOf(method),
      steady: steady && method === "felzenszwalb",
      pixels: size ? width * height : null,
      saver,
    };
  }

  get view() {
    const { value } = this.#views.find(({ checked }) => checked) ?? this.#views[0];
    return /** @type {import("../views/painter.js").View} */ (value);
  }

  get sample() {
    return this.#sample;
  }

  set sample(id) {
    if (id === this.#sample) return;
    const isChoice = this.#sample !== null;
    this.#sample = id;
    if (isChoice) this.saveToUrl();
  }

  saveToUrl() {
    updateUrl(this.#write);
  }

  #showMethod() {
    const { method } = this.#chosen;
    for (const [name, { panel, drawing }] of this.#methods) {
      panel.hidden = name !== method;
      drawing?.setShown(name === method);
    }
    part(this.#root, "steady").hidden = method !== "felzenszwalb";
    const { values, schemas } = this.controls;
    const untouched = Object.keys(values).every((name) => values[name] === schemas[name].default);
    part(this.#root, "reset", HTMLButtonElement).disabled = untouched;
  }

  /** @param {URLSearchParams} query */
  #write = (query) => {
    for (const { controls } of this.#methods.values()) {
      for (const name in controls.schemas) query.delete(name);
    }
    for (const group of [...this.#options, this.controls]) group.writeQuery(query);
    const view = this.view === this.#views[0].value ? null : this.view;
    for (const [key, value] of Object.entries({ view, sample: this.#sample })) {
      if (value) query.set(key, value);
      else query.delete(key);
    }
  };
}
