/** Shows marks over a picture. */

/** @typedef {import("./marks.js").Mark} Mark */

const BADGE_RADIUS = 8;
const COLOURS = 6; // As many as drawing.css has.

/** @type {(name: string, attributes?: Record<string, string | number>) => SVGElement} */
function svg(name, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

export class Sheet {
  element = svg("svg", { class: "drawing-sheet", "aria-hidden": "true" });
  #finished = this.element.appendChild(svg("g"));
  #unfinished = this.element.appendChild(svg("g"));
  /** @type {readonly Mark[]} */
  #marks = [];
  #size = { width: 0, height: 0 };

  /** @param {HTMLElement} picture an element of the picture's own size and place */
  constructor(picture) {
    picture.append(this.element);
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.show(this.#marks);
    }).observe(picture);
  }

  /** @param {readonly Mark[]} marks */
  show(marks) {
    this.#marks = marks;
    this.#finished.replaceChildren(...marks.map((mark) => this.#shape(mark)));
  }

  /** @param {Mark | null} mark the one that is being drawn */
  showUnfinished(mark) {
    this.#unfinished.replaceChildren(...(mark ? [this.#shape(mark)] : []));
  }

  /** @param {Mark} mark */
  #shape({ kind, points, label, radius, badge }) {
    const { width, height } = this.#size;
    const places = points.map(({ x, y }) => [x * width, y * height]);
    const [[x, y], [otherX, otherY] = []] = places;
    const group = svg("g", { "data-kind": kind, "data-colour": (label - 1) % COLOURS });
    if (kind === "box") {
      const d = `M${x} ${y}H${otherX}V${otherY}H${x}z`;
      group.append(svg("path", { d }), svg("path", { d }));
      return group;
    }
    if (kind === "strokes") {
      const d = `M${x} ${y}L${places.join(" ")}`;
      group.append(svg("path", { d, "stroke-width": 2 * radius * width }));
    }
    const sign = group.appendChild(svg("g", { transform: `translate(${x} ${y})` }));
    sign.append(svg("circle", { r: badge ? BADGE_RADIUS : BADGE_RADIUS / 2 }));
    sign.appendChild(svg("text")).textContent = badge;
    return group;
  }
}
