import { clamp } from "./format.js";

/** @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * @typedef {object} Gestures what a figure wants from a whole panel; places are in screen units
 * @property {string} [label]
 * @property {number} [stride] how far an arrow key moves the cursor
 * @property {number} [spacing] the least distance between a stroke's places
 * @property {number} [longest] a stroke with this many places ends, and another begins
 * @property {boolean} [hover]
 * @property {(place: number[]) => void} [pick]
 * @property {(places: number[][]) => void} [paint]
 * @property {(across: number, down: number) => void} [turn]
 */
/**
 * @typedef {object} Area what is pointed at, such as a figure's `Surface`
 * @property {HTMLElement} root
 * @property {{left: number, top: number, right: number, bottom: number}} box
 * @property {(event: MouseEvent) => number[]} placeOf
 * @property {{redraw: () => void}} owner
 */

const STROKE_SPACING = 10;
const LONGEST_STROKE = 64;

/** Mouse, finger and keyboard over a whole panel. The keyboard moves a cursor in place of a mouse. */
export class Pointer {
  /** @type {Gestures} */
  gestures = {};
  /** @type {number[] | null} */
  place = null;
  byKeyboard = false;
  /** @type {number[][] | null} the stroke being painted */
  stroke = null;
  #surface;

  /** @param {Area} surface */
  constructor(surface) {
    this.#surface = surface;
    const { root } = surface;
    /** @type {<Event>(handle: (event: Event) => void) => (event: Event & {target: unknown}) => void} */
    const unlessOnGrip = (handle) => (event) => {
      // Returning false from here would cancel the event, and with it Tab and Enter on a grip.
      if (event.target === root) handle(event);
    };
    root.onpointerdown = unlessOnGrip((event) => this.#press(event));
    root.onpointermove = unlessOnGrip((event) => this.#move(event));
    root.onpointerup = () => this.#lift();
    root.onclick = unlessOnGrip((event) => this.gestures.pick?.(surface.placeOf(event)));
    root.onkeydown = unlessOnGrip((event) => this.#key(event));
    root.onkeyup = (event) => event.key === "Shift" && this.#lift();
    root.onpointerleave = (event) => event.pointerType === "mouse" && this.#leave();
    // The browser cancels a touch when it becomes a scroll, which must paint nothing.
    root.onpointercancel = root.onblur = () => this.#leave();
  }

  /** Make the panel focusable, and say what it does, if the figure handles any gesture. */
  describeGestures() {
    const { root } = this.#surface;
    const { label, pick, paint, turn, hover } = this.gestures;
    const gesture =
      (paint && "paint") || (pick && "pick") || (turn && "turn") || (hover && "hover");
    if (!gesture) {
      for (const name of ["data-gesture", "tabindex", "role", "aria-label"])
        root.removeAttribute(name);
      return;
    }
    const keys = {
      paint: "Arrow keys move the brush, Enter dabs, and Shift with the arrows paints.",
      pick: "Arrow keys move the cursor, and Enter chooses.",
      turn: "Arrow keys turn it.",
      hover: "Arrow keys move the cursor.",
    };
    Object.assign(root, {
      tabIndex: 0,
      role: "application",
      ariaLabel: `${label}. ${keys[gesture]}`,
    });
    root.dataset.gesture = gesture;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary) this.#leave(); // A second finger makes it a pinch.
    if (event.button !== 0 || !event.isPrimary) return;
    this.#point(this.#surface.placeOf(event), false);
    if (this.gestures.paint || this.gestures.turn)
      this.#surface.root.setPointerCapture(event.pointerId);
    if (this.gestures.paint) this.stroke = [this.#surface.placeOf(event)];
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [before, place] = [this.place, this.#surface.placeOf(event)];
    if (before && this.#surface.root.hasPointerCapture(event.pointerId)) {
      this.gestures.turn?.(place[0] - before[0], place[1] - before[1]);
    }
    this.#point(place, false);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { pick, paint, turn, stride = 12 } = this.gestures;
    const { left, right, top, bottom } = this.#surface.box;
    const here = this.place ?? [(left + right) / 2, (top + bottom) / 2];
    if (event.key in ARROWS) {
      const [across, down] = ARROWS[event.key].map((sign) => sign * stride);
      if (paint && event.shiftKey) this.stroke ??= [here];
      if (turn) turn(across, down);
      else {
        const x = clamp(here[0] + across, left + 1, right - 1);
        this.#point([x, clamp(here[1] + down, top + 1, bottom - 1)], true);
      }
    } else if (event.key === "Enter" || event.key === " ") {
      pick?.(here);
      paint?.([here]);
    } else return;
    event.preventDefault();
  }

  /**
   * @param {number[]} place
   * @param {boolean} byKeyboard
   */
  #point(place, byKeyboard) {
    const { spacing = STROKE_SPACING, longest = LONGEST_STROKE } = this.gestures;
    const last = this.stroke?.at(-1);
    if (last && Math.hypot(place[0] - last[0], place[1] - last[1]) >= spacing) {
      this.stroke?.push(place);
    }
    if (this.stroke?.length === longest) {
      this.#lift();
      this.stroke = [place];
    }
    const shows = this.gestures.hover || this.stroke || byKeyboard || this.byKeyboard;
    Object.assign(this, { place, byKeyboard });
    if (shows) this.#surface.owner.redraw();
  }

  #lift() {
    if (this.stroke) this.gestures.paint?.(this.stroke);
    this.stroke = null;
  }

  #leave() {
    const showed = this.gestures.hover || this.stroke || this.byKeyboard;
    Object.assign(this, { place: null, stroke: null, byKeyboard: false });
    if (showed) this.#surface.owner.redraw();
  }
}
