/** Every run on the current frame, as a sentence, a table and a chart. */
import { differences, METHODS } from "../export/catalog.js";
import { duration, isCutShort, pixelsIn, STOP_REASONS } from "../export/wording.js";
import { formatInteger } from "../live/parts.js";
import { cloneTemplate, fill, slot } from "../slots.js";

/** @typedef {Pick<import("./compare-request.js").Run, "method" | "values" | "seconds" | "stopped">} RunFields */
/** @typedef {RunFields & {pixels: number, setup: string}} Timing `setup` is the same for like runs */

/** Closer than this, the order could change from one run to the next. */
const SIGNIFICANT_RATIO = 1.5;

/** @param {Timing} timing */
const perPixel = ({ seconds, pixels }) => seconds / pixels;

export class Times {
  /** @type {Timing[]} the newest first */
  #timings = [];
  /** @type {import("./card.js").Card[]} */
  #cards = [];
  #root;
  /** @type {Promise<import("./chart.js").Chart> | undefined} */
  #chart;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /** @param {import("./compare-request.js").Run} run */
  add({ method, values, seconds, stopped, map }) {
    const pixels = pixelsIn(map);
    // Each stroke runs a card again, and is not worth a row of its own.
    const settings = Object.values(values).map((value) => (Array.isArray(value) ? [] : value));
    const setup = JSON.stringify([pixels, settings, stopped]);
    this.#timings.unshift({ method, values, seconds, stopped, pixels, setup });
    this.#draw();
  }

  clear() {
    this.#timings = [];
    this.#draw();
  }

  /** @param {import("./card.js").Card[]} cards those that take part */
  show(cards) {
    this.#cards = cards;
    this.#draw();
  }

  #draw() {
    const timed = this.#cards
      .map((card) => ({
        card,
        timings: this.#timings.filter(({ method }) => method === card.method),
      }))
      .filter(({ timings }) => timings.length);
    this.#root.hidden = !timed.length;
    const rows = timed.flatMap(({ card, timings }) =>
      [...new Set(timings.map(({ setup }) => setup))].map((setup) =>
        this.#row(
          card,
          timings.filter((timing) => timing.setup === setup),
          setup !== timings[0].setup,
        ),
      ),
    );
    slot(this.#root, "rows").replaceChildren(...rows);
    fill(this.#root, { summary: summary(timed.map(({ timings }) => timings[0])) });
    if (!timed.length) return;
    // The chart brings the figures' kit and d3, which the first screen can do without.
    this.#chart ??= import("./chart.js").then(({ Chart }) => new Chart(this.#root));
    this.#chart.then((chart) => chart.show(timed.map(({ timings }) => timings)), console.warn);
  }

  /**
   * @param {import("./card.js").Card} card
   * @param {Timing[]} timings of like runs
   * @param {boolean} earlier whether the card has since run in another way
   */
  #row({ method, controls, element }, timings, earlier) {
    const [latest] = timings;
    const times = timings.map(({ seconds }) => seconds);
    const range = `${duration(Math.min(...times))} to ${duration(Math.max(...times))}`;
    const row = cloneTemplate(this.#root, "row");
    row.classList.toggle("earlier", earlier);
    const isDrawnOn = Object.values(latest.values).some(Array.isArray);
    const changes = [differences(controls.schemas, latest.values), isDrawnOn && "with marks"];
    fill(row, {
      method: METHODS[method].title,
      setup: [earlier && "Earlier", changes.filter(Boolean).join(", ")].filter(Boolean).join(": "),
      "cut-short": isCutShort(latest) ? `${STOP_REASONS[latest.stopped]}, not converged` : "",
      pixels: formatInteger(latest.pixels),
      time: duration(latest.seconds),
      range: times.length > 1 ? `${times.length} runs, ${range}` : "",
      rate: duration(perPixel(latest)),
      covering: element.dataset.covering || "–",
    });
    return row;
  }
}

/**
 * Names the fastest and the slowest method. A run that was cut short has no true cost, so it is left out.
 * @param {Timing[]} latest
 */
function summary(latest) {
  const finished = latest.filter((timing) => !isCutShort(timing));
  if (finished.length < 2) return "";
  finished.sort((a, b) => perPixel(a) - perPixel(b));
  const [first, last] = [finished[0], finished[finished.length - 1]];
  const ratio = perPixel(last) / perPixel(first);
  if (ratio < SIGNIFICANT_RATIO) return "Pixel for pixel, there was little between them.";
  const [quick, slow] = [first, last].map(({ method }) => METHODS[method].title);
  const times = Number(ratio.toPrecision(2)).toLocaleString("en-GB");
  return `${quick} spent the least on each pixel. ${slow} spent the most, about ${times} times as much.`;
}
