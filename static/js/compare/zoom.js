import { clamp } from "../figures/kit/format.js";
import { ARROWS } from "../figures/kit/pointer.js";
import { pointerFraction } from "../views/canvas.js";

/** @typedef {{x: number, y: number}} Point shares of a card's window */

const CENTRE = { x: 0.5, y: 0.5 };
const PAN_STEP = 0.1;
const TAP_SCALE = 4;
/** @type {Record<string, number>} */
const KEY_FACTORS = { "+": Math.SQRT2, "=": Math.SQRT2, "-": Math.SQRT1_2, 0: 0 };

/**
 * With a drawing tool in hand, one finger draws and two still zoom.
 * @param {Event} event
 */
const isDrawing = ({ target }) => target instanceof Element && target.matches("[data-gesture]");

/** One magnification and position for all cards. CSS applies it, so moving repaints nothing. */
export class Zoom {
  scale = 1;
  /** The share of the picture that lies beyond the left and the top of each window. */
  #corner = { x: 0, y: 0 };
  #root;
  #slider;
  #onScale;

  /**
   * @param {HTMLElement} root
   * @param {HTMLInputElement} slider its value is the scale's base-2 logarithm
   * @param {() => void} onScale
   */
  constructor(root, slider, onScale) {
    this.#root = root;
    this.#slider = slider;
    this.#onScale = onScale;
    slider.addEventListener("input", () => this.#move(2 ** slider.valueAsNumber));
  }

  reset() {
    this.#move(1);
  }

  /** @param {HTMLElement} view a card's window on its picture */
  attach(view) {
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    view.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      pointers.set(event.pointerId, event);
      if (!isDrawing(event)) view.setPointerCapture(event.pointerId);
    });
    view.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId));
    view.addEventListener("pointermove", (event) => {
      if (!pointers.has(event.pointerId)) return;
      const before = pinch(view, [...pointers.values()]);
      pointers.set(event.pointerId, event);
      const after = pinch(view, [...pointers.values()]);
      if (isDrawing(event) && pointers.size === 1) return;
      this.#move((this.scale * after.span) / before.span, before.centre, after.centre);
    });
    view.addEventListener("dblclick", (event) => {
      if (isDrawing(event)) return;
      this.#move(this.scale > 1 ? 1 : TAP_SCALE, pointerFraction(view, event));
    });
    // A pinch on a trackpad arrives as this. The bare wheel is left to scroll the page.
    view.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.#move(
        this.scale * 2 ** (-clamp(event.deltaY, -30, 30) / 60),
        pointerFraction(view, event),
      );
    });
    view.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in KEY_FACTORS) {
      this.#move(this.scale * KEY_FACTORS[event.key]);
    } else if (event.key in ARROWS && this.scale > 1) {
      const [x, y] = ARROWS[event.key].map((steps) => 0.5 + steps * PAN_STEP);
      this.#move(this.scale, { x, y }, CENTRE);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * Change the scale, and bring what is at `from` to `to`.
   * @param {number} wanted
   * @param {Point} from
   * @param {Point} to
   */
  #move(wanted, from = CENTRE, to = from) {
    const before = this.scale;
    const scale = clamp(Number(wanted.toFixed(6)), 1, 2 ** Number(this.#slider.max));
    this.scale = scale;
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const corner = this.#corner[axis] + from[axis] / before - to[axis] / scale;
      this.#corner[axis] = clamp(corner, 0, 1 - 1 / scale);
    }
    const { x, y } = this.#corner;
    this.#root.style.setProperty("--zoom", `scale(${scale}) translate(${-100 * x}%, ${-100 * y}%)`);
    this.#root.style.setProperty("--scale", String(scale));
    this.#root.toggleAttribute("data-zoomed", scale > 1);
    if (scale === before) return;
    this.#slider.valueAsNumber = Math.log2(scale);
    this.#slider.ariaValueText = `${Number(scale.toFixed(1))}×`;
    this.#slider.nextElementSibling?.replaceChildren(this.#slider.ariaValueText);
    this.#onScale();
  }
}

/**
 * The middle of one or two fingers, and the distance between them.
 * @param {HTMLElement} view
 * @param {PointerEvent[]} pointers
 */
function pinch(view, [first, second = first]) {
  const clientX = (first.clientX + second.clientX) / 2;
  const clientY = (first.clientY + second.clientY) / 2;
  const span = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
  return { centre: pointerFraction(view, { clientX, clientY }), span: span || 1 };
}
