/** One card is taken as the truth. The server scores the others against it. */
import { deflatedWords } from "../export/download.js";
import { setText } from "../live/parts.js";
import { cloneTemplate, fill, slot } from "../slots.js";
import { errorMessage, post } from "../transport/requests.js";
import { context2d, resize } from "../views/canvas.js";
import { LabelMap } from "../views/label-map.js";
import { pack } from "../views/palette.js";

/** @typedef {{element: HTMLElement, title: string, map: LabelMap | undefined}} Scored a card */

/** For pixels that agree, are merged and are split. compare-truth.css has the same in its key. */
const TINTS = [0, pack(255, 176, 0, 215), pack(20, 90, 255, 150)];

export class Truth {
  /** @type {Scored | null} */
  #truth = null;
  /** @type {Scored[]} */
  #cards = [];
  /** @type {WeakMap<Scored, CardScores>} */
  #scores = new WeakMap();
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    const differences = slot(root, "show-differences", HTMLInputElement);
    const show = () => root.toggleAttribute("data-differences", differences.checked);
    differences.addEventListener("input", show);
    show();
  }

  /**
   * Call this when a card's result changes, or the cards that take part do.
   * @param {Scored[]} cards
   * @param {Scored} [offered] becomes the truth if there is none
   */
  update(cards, offered) {
    this.#cards = cards;
    const truth = cards.find((card) => card.map && card === (this.#truth ?? offered)) ?? null;
    this.#truth = truth;
    this.#root.toggleAttribute("data-truth", Boolean(truth));
    for (const card of cards) this.#scoresOf(card).update(truth);
  }

  /** @param {Scored} card */
  #scoresOf(card) {
    const scores =
      this.#scores.get(card) ??
      new CardScores(card, cloneTemplate(this.#root, "scores"), () => {
        this.#truth = this.#truth === card ? null : card;
        this.update(this.#cards);
      });
    this.#scores.set(card, scores);
    return scores;
  }
}

class CardScores {
  /** @type {(LabelMap | undefined)[]} the card's map and the truth's, as last scored */
  #pair = [];
  #asking = new AbortController();
  #tints = document.createElement("canvas");
  #card;
  #element;

  /**
   * @param {Scored} card
   * @param {HTMLElement} element
   * @param {() => void} onToggle
   */
  constructor(card, element, onToggle) {
    this.#card = card;
    this.#element = element;
    this.#tints.className = "card-differences";
    slot(card.element, "facts").after(element);
    slot(element, "take").ariaLabel = `Take as the truth: ${card.title}`;
    slot(element, "take").addEventListener("click", onToggle);
    slot(element, "score-again").addEventListener("click", () => {
      slot(element, "take").focus();
      this.#ask();
    });
  }

  /** @param {Scored | null} truth */
  update(truth) {
    const isTruth = truth === this.#card;
    const pair = [this.#card.map, isTruth ? undefined : truth?.map];
    slot(this.#element, "take").setAttribute("aria-pressed", String(isTruth));
    this.#element.dataset.against = truth?.title;
    if (pair.some((map, at) => map !== this.#pair[at])) {
      this.#pair = pair;
      this.#ask();
    }
    if (!pair[1]) this.#setState("none", isTruth ? "The other cards are scored against this." : "");
  }

  async #ask() {
    const [map, truth] = this.#pair;
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    if (!map || !truth) return this.#setState("none", "");
    this.#setState("working", "Scoring…");
    try {
      const reply = await score(map, truth, signal);
      if (!signal.aborted) this.#show(reply);
    } catch (error) {
      if (!signal.aborted) this.#setState("failed", errorMessage(error));
    }
  }

  /** @param {any} reply of `api/score` */
  #show(reply) {
    const { scores, shares } = reply;
    for (const entry of this.#element.querySelectorAll("dd")) {
      const value = scores[String(entry.dataset.score)];
      entry.parentElement?.toggleAttribute("hidden", value === undefined);
      setText(entry, value?.toFixed(2) ?? "");
    }
    const [, merged, split] = shares.map((/** @type {number} */ share) => (100 * share).toFixed(1));
    const words = "iou" in scores ? ["extra", "missed"] : ["merged", "split"];
    fill(this.#element, { merged: `${merged}% ${words[0]}`, split: `${split}% ${words[1]}` });
    const image = new ImageData(reply.width, reply.height);
    new LabelMap(reply).expand(new Uint32Array(image.data.buffer), TINTS);
    resize(this.#tints, image);
    context2d(this.#tints).putImageData(image, 0, 0);
    this.#setState("done", `Against ${this.#element.dataset.against}:`);
  }

  /** @type {(state: "none" | "working" | "done" | "failed", message: string) => void} */
  #setState(state, message) {
    this.#card.element.dataset.scored = state;
    if (state === "done") slot(this.#card.element, "canvas").after(this.#tints);
    else this.#tints.remove();
    setText(slot(this.#element, "verdict"), message);
  }
}

/** @type {(map: LabelMap, truth: LabelMap, signal: AbortSignal) => Promise<unknown>} */
async function score(map, truth, signal) {
  const parts = await Promise.all(
    [map, truth].map(({ runs }) => deflatedWords([runs.values, runs.lengths])),
  );
  const query = {
    width: map.width,
    height: map.height,
    runs: map.runs.values.length,
    label_bytes: parts[0].size,
    truth_width: truth.width,
    truth_height: truth.height,
    truth_runs: truth.runs.values.length,
  };
  return (await post("api/score", query, new Blob(parts), { signal })).json();
}
