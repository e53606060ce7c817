import { busyFor } from "../export/wording.js";
import { setText } from "../live/parts.js";

/**
 * @typedef {object} Wait
 * @property {"sending" | "busy" | "queued" | "compiling" | "running"} state
 * @property {number} [queued] the place in the queue, where 1 is next
 * @property {number} [seconds] until a busy server is asked again
 */

const TICK_MS = 250;

/** The line that says what a card is waiting for, and for how long it has been. */
export class Progress {
  /** @type {Wait} */
  #wait = { state: "sending" };
  #since = 0;
  #timer = 0;
  #element;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** @param {Wait} wait */
  show(wait) {
    if (wait.state !== "queued" || this.#wait.state !== "queued") this.#since = performance.now();
    this.#wait = wait;
    this.#timer ||= setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  /** @param {string} text what stays in its place */
  end(text) {
    clearInterval(this.#timer);
    this.#timer = 0;
    setText(this.#element, text);
  }

  #tick() {
    setText(this.#element, sentence(this.#wait, (performance.now() - this.#since) / 1000));
  }
}

/** @type {(wait: Wait, elapsed: number) => string} */
function sentence({ state, queued, seconds = 0 }, elapsed) {
  if (state === "busy") return elapsed < seconds ? busyFor(seconds - elapsed) : "Trying again…";
  const text = {
    sending: "Sending the frame…",
    queued:
      queued === 1 ? "Waiting: next in the queue…" : `Waiting: number ${queued} in the queue…`,
    compiling: "Compiling for its first use, which is not timed…",
    running: "Running…",
  }[state];
  return elapsed < 1 ? text : `${text} ${Math.floor(elapsed)}\u00a0s`;
}
