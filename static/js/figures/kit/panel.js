import { cssColour } from "./colours.js";
import { format, snap } from "./format.js";
import { ARROWS, Pointer } from "./pointer.js";
import { Rasters } from "./rasters.js";

/** @typedef {import("./surface.js").Point} Point */
/** @typedef {import("./colours.js").Coloured & {label: string}} Grip `label` is read aloud */

/** What every kind of panel can do: marks, canvas layers, and things to drag, press and paint. */
export class Panel extends Rasters {
  pointer = new Pointer(this);
  /** @type {{element: Element, point: number[]} | null} a handle that is ahead of the server */
  #moved = null;
  /** @type {import("./marks.js").Style} */
  #brush = {};

  begin() {
    super.begin();
    this.pointer.gestures = {};
    if (!this.owner.busy) this.#moved = null;
  }

  finish() {
    const { stroke, place, byKeyboard } = this.pointer;
    if (stroke) this.path(`M${stroke.join("L")}h0`, this.#brush);
    if (place && byKeyboard) {
      const cross = `M${place}m-11,0h7m8,0h7m-11,-11v7m0,8v7`;
      this.path(cross, { colour: "ink", halo: true });
    }
    this.pointer.describeGestures();
    super.finish();
  }

  /**
   * A point that the reader can drag, or move with the arrow keys.
   * @param {Point} point
   * @param {(point: number[]) => void} onMove
   * @param {Grip & {axis?: "x" | "y", step?: number, offset?: number, text?: string}} options
   *   positions snap to `step`, counted from `offset`; `text` is a character or two to print on it
   */
  handle(point, onMove, { axis, step, offset = 0, text = "", ...grip }) {
    const along = axis === "y" ? 1 : 0;
    const ends = [this.x, this.y][along].domain();
    const element = this.#grip("div", grip, {
      class: `handle ${axis ?? "free"}`,
      role: "slider",
      tabindex: 0,
      "aria-valuemin": Math.min(...ends),
      "aria-valuemax": Math.max(...ends),
      "aria-valuenow": point[along],
      "aria-valuetext": (axis ? [point[along]] : Array.from(point))
        .map((n) => format(n))
        .join(", "),
    });
    element.textContent = text;
    const now = () => (this.#moved?.element === element ? this.#moved.point : Array.from(point));
    this.#position(element, now());

    /** @param {number[]} place */
    const moveTo = (place) => {
      const moved = this.unproject(place, now()).map((value, at) => {
        if (axis && at !== along) return point[at];
        return step ? snap(value - offset, step) + offset : Number(value.toPrecision(4));
      });
      this.#moved = { element, point: moved };
      this.#position(element, moved);
      onMove(moved);
    };
    element.onpointerdown = (event) => element.setPointerCapture(event.pointerId);
    element.onpointermove = (event) => {
      if (element.hasPointerCapture(event.pointerId)) moveTo(this.placeOf(event));
    };
    element.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const [across, down] = ARROWS[event.key];
      const direction = { x: [across - down, 0], y: [0, down - across], free: [across, down] };
      const here = this.project(now());
      const stepped = this.project(now().map((value) => value + (step ?? 0)));
      moveTo(
        direction[axis ?? "free"].map((sign, at) => {
          const stride = Math.max(Math.abs(stepped[at] - here[at]), step && axis ? 0 : 6);
          return here[at] + sign * stride * (event.shiftKey ? 5 : 1);
        }),
      );
    };
  }

  /**
   * An invisible button over something that the figure has drawn, such as a node or a cell.
   * @param {Point} point
   * @param {() => void} onPress
   * @param {Grip & {size?: number, pressed?: boolean}} options `size` is in screen units
   */
  target(point, onPress, { size = 40, pressed, ...grip }) {
    const attributes = { class: "target", type: "button", "aria-pressed": pressed };
    const element = this.#grip("button", grip, attributes);
    element.style.setProperty("--size", `${size * this.zoom}px`);
    this.#position(element, point);
    element.onclick = onPress;
  }

  /**
   * Hear of a click, a tap or Enter anywhere on the panel.
   * @param {(point: number[]) => void} onPick
   * @param {string} label
   */
  pick(onPick, label) {
    /** @type {(place: number[]) => void} */
    const pick = (place) => onPick(this.unproject(place));
    Object.assign(this.pointer.gestures, { label, pick });
  }

  /**
   * Hear of each finished brush stroke. Until then it is drawn in the style of `brush`.
   * @param {(points: number[][]) => void} onStroke
   * @param {import("./marks.js").Style & {label: string}} brush
   */
  paint(onStroke, brush) {
    /** @type {(places: number[][]) => void} */
    const paint = (places) => onStroke(places.map((place) => this.unproject(place)));
    Object.assign(this.pointer.gestures, { label: brush.label, paint });
    this.#brush = brush;
  }

  /**
   * Where the reader is pointing, if anywhere. The figure is drawn again whenever that changes.
   * @param {string} label
   */
  hover(label) {
    const { gestures, place } = this.pointer;
    Object.assign(gestures, { hover: true, label: gestures.label ?? label });
    return place && this.unproject(place);
  }

  /**
   * @param {string} tag
   * @param {Grip} grip
   * @param {Record<string, string | number | boolean | undefined>} attributes
   */
  #grip(tag, grip, attributes) {
    const style = `color:${cssColour(grip.term ? grip : { colour: "choice", ...grip })}`;
    const shared = { style, "aria-label": grip.label, "data-term": grip.term };
    return /** @type {HTMLElement} */ (this.grips.next(tag, { ...shared, ...attributes }));
  }

  /**
   * @param {HTMLElement} element
   * @param {Point} point
   */
  #position(element, point) {
    const [x, y] = this.project(point);
    element.style.translate = `${x * this.zoom}px ${y * this.zoom}px`;
  }
}
