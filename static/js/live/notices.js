/** Words over the picture: what is being waited for, and what went wrong. */
import { part, setText } from "./parts.js";

/** @type {Record<import("./loop.js").ServerStatus, string>} */
export const SERVER_MESSAGES = {
  working: "",
  compiling:
    "The server is compiling this method, which it does only once. It will start by itself.",
  lost: "The connection to the server was lost. Reconnecting; your picture and settings are kept.",
  full: "The server is full just now. This page will keep trying, and start when there is room.",
  busy: "The server is short of memory. Trying again.",
};
const ACTIONS = {
  "retry-source": "Try again",
  "retry-frame": "Try again",
  "retry-camera": "Try again",
  "take-photo": "Take a photo",
  "open-file": "Open a file",
};
/** A wait that is over sooner than this is not worth a word. */
const GRACE_MS = 400;
const ANNOUNCEMENT_MS = 6000;

export class Notices {
  #serverStatus = "";
  #activity = "";
  #announcement = "";
  #announcementTimer = 0;
  #timer = 0;
  /** @type {keyof typeof ACTIONS | undefined} */
  #action;
  #root;

  /**
   * @param {HTMLElement} root
   * @param {(action: keyof typeof ACTIONS) => void} onAction
   */
  constructor(root, onAction) {
    this.#root = root;
    part(root, "dismiss").addEventListener("click", () => this.dismiss());
    part(root, "remedy").addEventListener("click", () => {
      const action = this.#action;
      this.dismiss();
      if (action) onAction(action);
    });
  }

  /** @param {import("./loop.js").ServerStatus} serverStatus */
  setServerStatus(serverStatus) {
    if (SERVER_MESSAGES[serverStatus] === this.#serverStatus) return;
    this.#serverStatus = SERVER_MESSAGES[serverStatus];
    this.#showStatus();
  }

  /** @param {string} activity what the reader is waiting for, if anything */
  setActivity(activity) {
    this.#activity = activity;
    this.#showStatus();
  }

  /** @param {string} text good news, which goes away by itself */
  announce(text) {
    clearTimeout(this.#announcementTimer);
    if (text) this.#announcementTimer = setTimeout(() => this.announce(""), ANNOUNCEMENT_MS);
    this.#announcement = text;
    this.#showStatus();
  }

  /** What the problem on show offers to do, if anything. */
  get action() {
    return this.#action;
  }

  /** @param {{message: string, action?: keyof typeof ACTIONS}} problem */
  report({ message, action }) {
    this.#action = action;
    part(this.#root, "problem").hidden = false;
    setText(part(this.#root, "problem-text"), message);
    part(this.#root, "remedy").hidden = !action;
    if (action) setText(part(this.#root, "remedy"), ACTIONS[action]);
  }

  dismiss() {
    this.#action = undefined;
    part(this.#root, "problem").hidden = true;
  }

  #showStatus() {
    const text = this.#announcement || this.#activity || this.#serverStatus;
    const wait = text && !this.#announcement ? GRACE_MS : 0;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => setText(part(this.#root, "status"), text), wait);
  }
}
