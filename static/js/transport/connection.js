import { siteUrl } from "../site.js";
import { unpackAnswer } from "./wire.js";

/** @typedef {"open" | "idle" | "lost" | "full"} State */

const NORMAL_CLOSURE = 1000;
const TRY_AGAIN_LATER = 1013;
/** Milliseconds before the first retry, and at most. Each failure doubles the wait. */
const BACKOFF_MS = { lost: [300, 5000], full: [3000, 20_000] };
const CONNECT_TIMEOUT = 10_000;
/** A full server accepts a socket only to close it. Waiting for that spares sending it a photo. */
const REFUSAL_WAIT = 250;

/** The live socket. It opens on demand, with exponential backoff after a failure. */
export class Connection {
  /** Bytes sent and received, over all sockets so far. */
  bytes = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #backingOff = false;
  #wasFull = false;
  /** Whether frames may be sent. */
  isOpen = false;
  #listeners;

  /**
   * @param {object} listeners
   * @param {(answer: import("./wire.js").Answer) => void} listeners.onAnswer
   * @param {(state: State) => void} listeners.onState
   * @param {() => void} listeners.onRetry it is worth calling `connect` again
   */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  connect() {
    if (this.#socket || this.#backingOff) return;
    const url = siteUrl("ws/live");
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#timer = setTimeout(() => this.abandon(), CONNECT_TIMEOUT);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#opened(), this.#wasFull ? REFUSAL_WAIT : 0);
    };
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.bytes += data.byteLength ?? data.length;
      this.#listeners.onAnswer(unpackAnswer(data));
    };
    socket.onclose = ({ code }) => this.#closed(code);
    this.#socket = socket;
  }

  /** @param {Uint8Array<ArrayBuffer>} message */
  send(message) {
    this.bytes += message.length;
    this.#socket?.send(message);
  }

  /** Give up on a silent socket. The browser could take minutes to notice by itself. */
  abandon() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#closed();
  }

  #opened() {
    this.isOpen = true;
    this.#listeners.onState("open");
  }

  /** @param {number} [code] */
  #closed(code) {
    clearTimeout(this.#timer);
    this.#socket = null;
    this.isOpen = false;
    this.#wasFull = code === TRY_AGAIN_LATER;
    if (code === NORMAL_CLOSURE) return this.#listeners.onState("idle");
    const state = this.#wasFull ? "full" : "lost";
    const [first, longest] = BACKOFF_MS[state];
    // The jitter keeps a whole class from coming back in the same instant.
    const wait = Math.min(first * 2 ** this.#failures++, longest) * (0.6 + 0.4 * Math.random());
    this.#backingOff = true;
    setTimeout(() => {
      this.#backingOff = false;
      this.#listeners.onRetry();
    }, wait);
    this.#listeners.onState(state);
  }
}
