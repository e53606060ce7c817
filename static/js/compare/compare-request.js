import { markValues } from "../drawing/marks.js";
import { errorMessage, REFUSED_SETTINGS } from "../transport/requests.js";
import { UserError } from "../user-error.js";
import { LabelMap } from "../views/label-map.js";
import { send } from "./frame.js";

/** @typedef {import("./card.js").Card} Card */
/**
 * @typedef {object} Run one method's answer
 * @property {string} method
 * @property {import("../controls.js").Values} values
 * @property {import("./frame.js").Input} input
 * @property {LabelMap} map
 * @property {number} seconds
 * @property {string} stopped
 * @property {unknown} iterations
 */

/** One request to `api/compare`, for the cards that are given the same pixels. */
export class CompareRequest {
  /** @type {Map<string, {card: Card, values: Run["values"], marks: Card["marks"]}>} those without an answer yet */
  #waiting = new Map();
  #abort = new AbortController();

  /**
   * @param {Card[]} cards
   * @param {import("./frame.js").Frame} frame
   * @param {number} pixels
   */
  constructor(cards, frame, pixels) {
    this.pixels = pixels;
    for (const card of cards) {
      card.join(this);
      this.#waiting.set(card.method, { card, values: card.controls.values, marks: card.marks });
    }
    this.#run(frame).catch((error) => {
      for (const { card } of this.#waiting.values()) card.fail(errorMessage(error));
    });
  }

  /**
   * The card gets no more messages. When the last one leaves, the server is told to stop.
   * @param {Card} card
   */
  leave(card) {
    if (this.#waiting.delete(card.method) && !this.#waiting.size) this.#abort.abort();
  }

  /** @param {import("./frame.js").Frame} frame */
  async #run(frame) {
    /** @type {import("../transport/requests.js").RequestOptions} */
    const options = {
      signal: this.#abort.signal,
      onBusy: (seconds) => {
        for (const { card } of this.#waiting.values()) card.wait({ state: "busy", seconds });
      },
    };
    const input = await frame.input(this.pixels, options);
    /** @type {Record<string, unknown>} */
    const query = { methods: [...this.#waiting.keys()].join() };
    for (const [method, { values, marks }] of this.#waiting) {
      Object.assign(values, markValues(marks, input.picture));
      for (const name in values) query[`${method}.${name}`] = values[name];
    }
    const reply = await send(input, "api/compare", query, options);
    for await (const line of lines(reply)) this.#receive(JSON.parse(line), input);
    if (this.#waiting.size) throw new UserError("The server stopped before this method finished.");
  }

  /**
   * @param {any} message
   * @param {Run["input"]} input
   */
  #receive(message, input) {
    const { method, seconds, stopped, details } = message;
    const entry = this.#waiting.get(method);
    if (!entry) return;
    const { card, values } = entry;
    if ("queued" in message) return card.wait(message);
    this.#waiting.delete(method);
    if ("error" in message)
      return card.fail(message.status === 422 ? REFUSED_SETTINGS : message.error);
    const map = new LabelMap(message);
    card.finish({ method, values, input, map, seconds, stopped, iterations: details.iterations });
  }
}

/** @param {Response} response */
async function* lines({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    const parts = piece.value.split("\n");
    parts[0] = rest + parts[0];
    rest = String(parts.pop());
    yield* parts;
  }
}
