import { parseTrace } from "../../traces.js";
import { errorMessage, post } from "../../transport/requests.js";
import { loadPicture } from "./chosen-picture.js";

/** @typedef {{parameters: Record<string, unknown>, picture: string}} Query */
/** @typedef {Query & {photo?: import("./chosen-picture.js").Photo, data: object}} Reply */

const CACHE_SIZE = 24;

/** A figure's requests to the server. Recent replies are kept, so sliding back is instant. */
export class ReplyCache {
  /** @type {Reply | undefined} */
  latest;
  #latestKey = "";
  /** @type {Map<string, Reply>} */
  #recent = new Map();
  #name;
  #onWait;

  /**
   * @param {string | null} name of the Python function, if the figure has one
   * @param {(text: string) => void} onWait
   */
  constructor(name, onWait) {
    this.#name = name;
    this.#onWait = onWait;
  }

  /** @param {Query} query */
  isLatest(query) {
    return JSON.stringify(query) === this.#latestKey;
  }

  /** @param {Query} query */
  async ask(query) {
    const key = JSON.stringify(query);
    const reply = this.#recent.get(key) ?? (await this.#fetch(query));
    this.#recent.delete(key);
    this.#recent.set(key, reply);
    if (this.#recent.size > CACHE_SIZE) this.#recent.delete([...this.#recent.keys()][0]);
    this.latest = reply;
    this.#latestKey = key;
  }

  /** @type {(query: Query) => Promise<Reply>} */
  async #fetch(query) {
    try {
      const photo = query.picture ? await loadPicture(query.picture) : undefined;
      if (!this.#name) return { ...query, photo, data: {} };
      // Each value goes as JSON, so that null and text such as "4" arrive as what they are.
      const values = Object.entries(query.parameters).map(([name, value]) => [
        name,
        JSON.stringify(value),
      ]);
      const search = { ...Object.fromEntries(values), sample: photo?.sample };
      const onBusy = () => this.#onWait("The server is busy. Waiting for a turn…");
      const response = await post(`api/figure/${this.#name}`, search, photo?.file, { onBusy });
      return { ...query, photo, data: parseTrace(await response.text()) };
    } catch (error) {
      throw new Error(errorMessage(error));
    }
  }
}
