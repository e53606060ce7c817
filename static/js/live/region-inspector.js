/** Pointing at a region, by mouse, finger or keyboard, and the tag that describes it. */
import { ARROWS } from "../figures/kit/pointer.js";
import { pointerFraction } from "../views/canvas.js";
import { hex, meanColours } from "../views/palette.js";
import { formatInteger, part, setText } from "./parts.js";

/** @typedef {import("../views/label-map.js").LabelMap} LabelMap */
/** @typedef {{x: number, y: number}} Point shares of the picture's width and height */

const ARROW_STEP = 0.02;

export class RegionInspector {
  /** @type {Point | null} */
  #hover = null;
  /** @type {{point: Point, id?: number} | null} */
  #pin = null;
  /** @type {LabelMap | null} */
  #map = null;
  #tag;
  #cursor;

  /**
   * @param {HTMLElement} root
   * @param {() => void} onChange
   */
  constructor(root, onChange) {
    const canvas = part(root, "canvas");
    this.#tag = part(root, "tag");
    this.#cursor = part(root, "cursor");
    /** @type {<Name extends keyof HTMLElementEventMap>(name: Name, act: (event: HTMLElementEventMap[Name]) => void) => void} */
    const on = (name, act) =>
      canvas.addEventListener(name, (event) => {
        act(event);
        onChange();
      });
    on("pointermove", (event) => {
      if (event.pointerType !== "touch") this.#hover = pointerFraction(canvas, event);
    });
    on("pointerleave", () => this.#leave());
    on("blur", () => this.#leave());
    on("click", (event) => this.#togglePin(pointerFraction(canvas, event)));
    on("keydown", (event) => this.#press(event));
  }

  clear() {
    this.#pin = this.#map = null;
    this.#tag.hidden = true;
  }

  /**
   * The label to highlight in `map`. Its tag is brought up to date.
   * @param {LabelMap} map
   */
  find(map) {
    this.#map = map;
    const pinned = this.#pinnedLabel(map);
    const label = pinned ?? (this.#hover && labelUnder(map, this.#hover));
    const point = this.#pin?.point ?? this.#hover;
    this.#tag.hidden = label === null;
    if (label !== null && point) this.#describe(map, label, point);
    return label;
  }

  /**
   * A pin follows its region's identity if there is one, and otherwise stays where it was put.
   * @param {LabelMap} map
   */
  #pinnedLabel(map) {
    if (!this.#pin) return null;
    if (!map.ids || this.#pin.id === undefined) {
      const label = labelUnder(map, this.#pin.point);
      this.#pin.id = label === null ? undefined : map.ids?.[label];
      return label;
    }
    const label = Array.prototype.indexOf.call(map.ids, this.#pin.id);
    if (label < 0) {
      this.#pin = null;
      return null;
    }
    this.#pin.point = centre(map, label);
    return label;
  }

  /** @param {Point} point */
  #togglePin(point) {
    const map = this.#map;
    if (!map) return;
    const label = labelUnder(map, point);
    const again = label === this.#pinnedLabel(map);
    this.#pin = again || label === null ? null : { point, id: map.ids?.[label] };
  }

  #leave() {
    this.#hover = null;
    this.#cursor.hidden = true;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { x, y } = this.#hover ?? { x: 0.5, y: 0.5 };
    if (event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      /** @type {(share: number, steps: number) => number} */
      const moved = (share, steps) => Math.min(Math.max(share + steps * ARROW_STEP, 0), 0.999);
      this.#hover = { x: moved(x, across), y: moved(y, down) };
      this.#cursor.hidden = false;
      place(this.#cursor, this.#hover);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#togglePin({ x, y });
    } else if (event.key === "Escape") {
      this.#pin = null;
      this.#leave();
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {LabelMap} map
   * @param {number} label
   * @param {Point} point
   */
  #describe(map, label, point) {
    const area = map.areas[label];
    const percent = (100 * area) / (map.width * map.height);
    const share = percent < 0.1 ? "under 0.1%" : `${percent.toFixed(1)}%`;
    const colour = hex(meanColours(map)[label]);
    const held = this.#pin ? (map.ids ? " · following" : " · pinned") : "";
    setText(this.#tag, `${formatInteger(area)} px, ${share} · ${colour}${held}`);
    this.#tag.style.setProperty("--swatch", colour);
    this.#tag.classList.toggle("below", point.y < 0.2);
    // Read aloud for the keyboard alone: a mouse or a moving picture would never let it finish.
    this.#tag.ariaLive = this.#cursor.hidden ? "off" : "polite";
    place(this.#tag, point);
  }
}

/** @type {(element: HTMLElement, point: Point) => void} */
function place(element, { x, y }) {
  element.style.setProperty("--x", `${100 * x}%`);
  element.style.setProperty("--y", `${100 * y}%`);
}

/** @type {(map: LabelMap, point: Point) => number | null} */
const labelUnder = (map, { x, y }) => map.labelAt(x * map.width, y * map.height);

/** @type {(map: LabelMap, label: number) => Point} */
function centre({ labels, width, height, areas }, label) {
  let [x, y] = [0, 0];
  for (let at = labels.indexOf(label); at >= 0; at = labels.indexOf(label, at + 1)) {
    x += at % width;
    y += Math.floor(at / width);
  }
  return { x: (x / areas[label] + 0.5) / width, y: (y / areas[label] + 0.5) / height };
}
