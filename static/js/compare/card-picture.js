import { slot } from "../slots.js";
import { Painter } from "../views/painter.js";
import { atScreenSize, isCrisp } from "../views/screen.js";

/** A card's canvas, which zooms with all the others. */
export class CardPicture {
  #card;
  #zoom;
  #painter;

  /**
   * @param {HTMLElement} card
   * @param {import("./zoom.js").Zoom} zoom
   */
  constructor(card, zoom) {
    this.#card = card;
    this.#zoom = zoom;
    this.#painter = new Painter(slot(card, "canvas", HTMLCanvasElement));
    zoom.attach(slot(card, "picture"));
  }

  /** @type {Painter["paintPicture"]} */
  paintPicture(picture, size) {
    this.#painter.paintPicture(picture, size);
  }

  /** @param {{width: number, height: number}} size */
  fit({ width, height }) {
    this.#card.style.setProperty("--aspect", String(width / height));
    this.#card.dataset.shape = width > height ? "wide" : "tall";
  }

  /** @type {Painter["paint"]} */
  paint(map, look) {
    const shownWidth = slot(this.#card, "picture").clientWidth * this.#zoom.scale;
    const lined = look?.view === "boundaries";
    const drawn = lined ? atScreenSize(map, shownWidth) : map;
    this.#painter.paint(drawn, look);
    this.#card.toggleAttribute("data-magnified", isCrisp(drawn, shownWidth, lined));
  }
}
