/** Draws a method's box, seeds and strokes, with the tools of templates/macros/drawing.html. */
import { clamp } from "../figures/kit/format.js";
import { Pointer } from "../figures/kit/pointer.js";
import { setText } from "../live/parts.js";
import { slot } from "../slots.js";
import { pointerFraction } from "../views/canvas.js";
import { MarkHistory } from "./marks.js";
import { Sheet } from "./sheet.js";

/** @typedef {import("./marks.js").Mark} Mark */

// In pixels of the screen, so that zooming in draws more finely.
const SPACING = 4;
const LONGEST_TAP = 8;
const SNAP_TO_EDGE = 6;
const FULL = "The method takes no more marks than these. Undo or clear some.";

export class DrawingTool {
  /** The brush's, in pixels of the screen. */
  radius = 5;
  #history = new MarkHistory();
  #layer = document.createElement("span");
  #cursor = this.#layer.appendChild(document.createElement("span"));
  #isShown = true;
  #toolbar;
  #tools;
  #sheet;
  #pointer;
  #onChange;

  /**
   * @param {HTMLElement} toolbar
   * @param {object} place
   * @param {HTMLElement} place.picture has the picture's size, and may be zoomed
   * @param {HTMLElement} [place.view] the window that it is seen through
   * @param {HTMLElement} [place.views] the choice of how its regions are shown
   * @param {() => void} onChange called when the reader changes the marks
   */
  constructor(toolbar, { picture, view = picture, views }, onChange) {
    const layer = this.#layer;
    this.#toolbar = toolbar;
    this.#onChange = onChange;
    this.#tools = [...slot(toolbar, "tools").querySelectorAll("input")];
    this.#sheet = new Sheet(picture);
    layer.className = "drawing-layer";
    view.append(layer);
    this.#pointer = new Pointer({
      root: layer,
      owner: { redraw: () => this.#showPointer() },
      get box() {
        return { left: 0, top: 0, right: layer.clientWidth, bottom: layer.clientHeight };
      },
      placeOf({ clientX, clientY }) {
        const { left, top } = layer.getBoundingClientRect();
        return [clientX - left, clientY - top];
      },
    });
    const boundaries = /** @type {HTMLElement?} */ (views?.querySelector("[value=boundaries]"));
    slot(toolbar, "tools").addEventListener("input", () => {
      // Nobody can draw on flat colours, so taking up a tool brings the photo into sight.
      if (!this.#pointer.gestures.paint) boundaries?.click();
      this.#toolChanged();
    });
    slot(toolbar, "tools").addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.focus();
    });
    slot(toolbar, "undo").addEventListener("click", () => this.#step(-1));
    slot(toolbar, "redo").addEventListener("click", () => this.#step(1));
    slot(toolbar, "clear").addEventListener("click", () => this.marks.length && this.#change([]));
    const dialog = toolbar.closest("dialog");
    for (const element of dialog ? [dialog] : [layer, toolbar]) {
      element.addEventListener("keydown", (event) => this.#press(event));
    }
    this.#toolChanged();
    this.#showMarks();
  }

  get marks() {
    return this.#history.marks;
  }

  /**
   * Start again, with nothing to undo and without calling `onChange`.
   * @param {readonly Mark[]} [marks]
   */
  reset(marks = []) {
    this.#history = new MarkHistory();
    if (marks.length) this.#history.push(marks);
    this.#showMarks();
  }

  /** @param {boolean} isShown */
  setShown(isShown) {
    this.#isShown = isShown;
    this.#sheet.element.toggleAttribute("hidden", !isShown);
    this.#toolChanged();
  }

  /** @param {string} name a tool's, as its button says */
  choose(name) {
    for (const tool of this.#tools) tool.checked = tool.value === name;
    this.#toolChanged();
  }

  get chosen() {
    return this.#tools.find(({ checked }) => checked) ?? this.#tools[0];
  }

  focus() {
    this.#layer.focus({ preventScroll: true });
  }

  #toolChanged() {
    const { value, dataset } = this.chosen;
    /** @param {number[][]} places */
    const paint = (places) => this.#add(this.#mark(places));
    const label = `${value}: ${dataset.hint}`;
    const gestures = { label, paint, hover: true, spacing: SPACING, longest: Infinity };
    this.#pointer.gestures = dataset.kind && this.#isShown ? gestures : {};
    this.#pointer.describeGestures();
    this.#layer.dataset.kind = dataset.kind;
    setText(slot(this.#toolbar, "hint"), String(dataset.hint));
  }

  /**
   * @param {number[][]} places on the layer
   * @returns {Mark | null} null if they miss the picture
   */
  #mark(places) {
    const { left, top } = this.#layer.getBoundingClientRect();
    const { width, height } = this.#sheet.element.getBoundingClientRect();
    const path = places.map(([x, y]) =>
      pointerFraction(this.#sheet.element, { clientX: left + x, clientY: top + y }),
    );
    const [first, last] = [path[0], path[path.length - 1]];
    const reach = [(last.x - first.x) * width, (last.y - first.y) * height].map(Math.abs);
    // A tap in place of a box points at the object, which is what the first kind of stroke does.
    const isTap = this.chosen.dataset.kind === "box" && Math.max(...reach) < LONGEST_TAP;
    const tool = isTap ? this.#tools.find(({ dataset }) => dataset.label === "1") : this.chosen;
    if (!tool) return null;
    const { parameter = "", kind, label: given = "1", badge } = tool.dataset;
    let points = kind === "points" || isTap ? [last] : path;
    if (kind === "box") {
      points = [first, last].map(({ x, y }) => ({ x: snapped(x, width), y: snapped(y, height) }));
      if (points[0].x === points[1].x || points[0].y === points[1].y) return null;
    }
    points = points.filter(({ x, y }) => Math.min(x, y) >= 0 && Math.max(x, y) <= 1);
    if (!points.length) return null;
    const highest = Math.max(0, ...this.marks.map((mark) => mark.label));
    const label = { new: highest + 1, same: Math.max(highest, 1) }[given] ?? Number(given);
    return {
      parameter,
      kind: /** @type {Mark["kind"]} */ (kind),
      points,
      label,
      radius: Math.min(this.radius / width, 0.5),
      badge: badge ?? String(label),
    };
  }

  /** @param {Mark | null} mark */
  #add(mark) {
    this.#sheet.showUnfinished(null);
    if (!mark) return;
    const kept = this.marks.filter(({ kind }) => !(kind === "box" && mark.kind === "box"));
    const marks = [...kept, mark];
    const points = marks.reduce((sum, each) => sum + each.points.length, 0);
    const { mostMarks, mostPoints } = this.chosen.dataset;
    const isFull = marks.length > Number(mostMarks) || points > Number(mostPoints);
    if (isFull) setText(slot(this.#toolbar, "hint"), FULL);
    else this.#change(marks);
  }

  /** @param {readonly Mark[]} marks */
  #change(marks) {
    this.#history.push(marks);
    this.#showMarks();
    this.#onChange();
  }

  /** @param {number} steps */
  #step(steps) {
    if (!this.#history.canStep(steps)) return;
    this.#history.step(steps);
    this.#showMarks();
    this.#onChange();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    this.#step(key === "y" || event.shiftKey ? 1 : -1);
  }

  #showMarks() {
    this.#sheet.show(this.marks);
    setText(slot(this.#toolbar, "hint"), String(this.chosen.dataset.hint));
    const history = this.#history;
    const usable = {
      undo: history.canStep(-1),
      redo: history.canStep(1),
      clear: this.marks.length,
    };
    // Not `disabled`, which would drop the keyboard's focus at the last step.
    for (const [name, can] of Object.entries(usable)) {
      slot(this.#toolbar, name).setAttribute("aria-disabled", String(!can));
    }
  }

  #showPointer() {
    const { place, stroke, byKeyboard } = this.#pointer;
    const [left, top] = place?.map((length) => `${length}px`) ?? ["", ""];
    Object.assign(this.#cursor.style, { left, top, padding: `${this.radius}px` });
    this.#layer.dataset.pointer = byKeyboard ? "keys" : place ? "over" : "";
    this.#sheet.showUnfinished(stroke && this.#mark(stroke));
  }
}

/**
 * A finger cannot start a box on the very edge, and an object often reaches it.
 * @type {(share: number, length: number) => number}
 */
function snapped(share, length) {
  const isNearEdge = Math.min(share, 1 - share) * length < SNAP_TO_EDGE;
  return isNearEdge ? clamp(Math.round(share), 0, 1) : share;
}
