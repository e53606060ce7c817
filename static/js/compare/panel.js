import { METHODS } from "../export/catalog.js";
import { formatInteger, setText } from "../live/parts.js";
import { slot } from "../slots.js";
import { Card } from "./card.js";
import { Choices } from "./choices.js";
import { CompareRequest } from "./compare-request.js";
import { Frame } from "./frame.js";
import { MapCards } from "./map-cards.js";
import { Times } from "./times.js";
import { Truth } from "./truth.js";
import { Zoom } from "./zoom.js";

const INVITATION = "Each card will show its method's answer, and the time that it took.";
const REPAINT_DELAY_MS = 150;

/** Decides which cards run, on what and when. */
export class Panel {
  /** @type {Frame | null} */
  #frame = null;
  #repaintTimer = 0;
  #root;
  #live;
  #cards;
  #choices;
  #maps;
  #truth;
  #times;
  #zoom;

  /**
   * @param {HTMLElement} root
   * @param {import("../live/live-view.js").LiveView} live
   */
  constructor(root, live) {
    this.#root = root;
    this.#live = live;
    this.#times = new Times(slot(root, "times"));
    this.#zoom = new Zoom(root, slot(root, "zoom", HTMLInputElement), () => this.#repaintSoon());
    /** @type {import("./card.js").Owner} */
    const owner = {
      zoom: this.#zoom,
      views: slot(root, "views"),
      look: () => this.#choices.look,
      onRerun: (card) => (this.#frame ? this.#run([card]) : this.compare(card)),
      onEdit: () => this.#choices.saveToUrl(),
      onEnd: (run) => {
        if (run) this.#times.add(run);
        this.#report();
      },
    };
    this.#cards = [...root.querySelectorAll("article")].map((element) => new Card(element, owner));
    this.#truth = new Truth(root);
    this.#maps = new MapCards(root, {
      ...owner,
      frame: async () => this.#frame ?? this.compare(),
      onChange: (added) => this.#score(added),
    });
    this.#choices = new Choices(root, this.#cards, live, {
      onSelection: () => this.#selectionChanged(),
      onLook: () => this.#repaint(),
    });

    slot(root, "start").addEventListener("click", () => this.compare());
    slot(root, "repeat").addEventListener("click", () => {
      const chosen = this.#chosen;
      if (!chosen.some(({ state }) => state === "working")) return this.#run(chosen);
      for (const card of chosen) card.cancel();
    });
    addEventListener("resize", () => this.#repaintSoon());
    live.addEventListener("compare", () => this.compare());
    live.addEventListener("picture", () => this.#preview());
    live.addEventListener("settings", () => {
      this.#followLiveView();
      this.#choices.saveToUrl();
    });
    this.#followLiveView();
    new IntersectionObserver(() => this.#preview()).observe(slot(root, "cards"));
    this.#selectionChanged();
  }

  /**
   * Freeze the live view's frame, and run every chosen method on it.
   * @param {Card} [asking] a card whose own settings the reader has asked for
   */
  async compare(asking) {
    setText(slot(this.#root, "status"), "Waiting for the live view's picture…");
    const frozen = await this.#live.freeze();
    const frame = new Frame(frozen);
    // The same picture again is the same frame, and keeps its earlier runs.
    if (!(await this.#frame?.equals(frame))) this.#setFrame(frame);
    this.#followLiveView(frozen);
    this.#run(this.#chosen);
    if (!asking) {
      const results = slot(this.#root, "results");
      results.focus({ preventScroll: true });
      results.scrollIntoView();
    }
    return /** @type {Frame} */ (this.#frame);
  }

  /** @param {import("../live/live-view.js").Frozen} [frozen] */
  #followLiveView(frozen) {
    for (const card of this.#cards) {
      const used = card.method === frozen?.method ? frozen.values : undefined;
      card.follow(this.#live.sliders(card.method), used);
      if (frozen) card.followMarks(this.#live.marks(card.method));
    }
  }

  get #chosen() {
    const { methods } = this.#choices;
    return this.#cards.filter(({ method }) => methods.includes(method));
  }

  /** @param {Frame} frame */
  #setFrame(frame) {
    this.#frame = frame;
    this.#root.dataset.compared = "";
    this.#times.clear();
    this.#maps.clear();
    this.#zoom.reset();
    for (const card of this.#cards) card.setFrame(frame);
  }

  /** @type {(card: Card, frame: Frame) => number} */
  #pixelLimit(card, frame) {
    const sharing = this.#choices.samePixels ? this.#chosen : [card];
    return Math.min(frame.pixels, ...sharing.map(({ method }) => METHODS[method].budget));
  }

  /** @param {Card[]} cards */
  #run(cards) {
    const frame = this.#frame;
    if (frame) {
      for (const pixels of new Set(cards.map((card) => this.#pixelLimit(card, frame)))) {
        const group = cards.filter((card) => this.#pixelLimit(card, frame) === pixels);
        new CompareRequest(group, frame, pixels);
      }
    }
    this.#report();
  }

  /** Run the cards that have just joined, and any whose share of pixels has changed. */
  #selectionChanged() {
    const [chosen, frame] = [this.#chosen, this.#frame];
    for (const card of this.#cards) {
      card.element.hidden = !chosen.includes(card);
      if (card.element.hidden) card.withdraw();
    }
    this.#times.show(chosen);
    this.#preview();
    this.#repaint();
    this.#run(chosen.filter((card) => frame && card.pixelLimit !== this.#pixelLimit(card, frame)));
  }

  /** Until the first comparison, the cards show the picture that they would be given. */
  #preview() {
    const { picture } = this.#live;
    if (picture && !this.#frame) for (const card of this.#chosen) card.preview(picture);
  }

  #repaint() {
    const { view, wipe } = this.#choices.look;
    this.#root.dataset.view = view;
    this.#root.style.setProperty("--wipe", `${100 * wipe}%`);
    for (const card of [...this.#cards, ...this.#maps.cards]) card.paint();
  }

  #repaintSoon() {
    clearTimeout(this.#repaintTimer);
    this.#repaintTimer = setTimeout(() => this.#repaint(), REPAINT_DELAY_MS);
  }

  /** @param {import("./truth.js").Scored} [offered] becomes the truth if there is none */
  #score(offered) {
    this.#truth.update([...this.#maps.cards, ...this.#chosen], offered);
  }

  #report() {
    this.#score();
    const [chosen, frame] = [this.#chosen, this.#frame];
    /** @param {Card["state"]} wanted */
    const count = (wanted) => chosen.filter(({ state }) => state === wanted).length;
    const tally = [`${count("done")} of ${chosen.length} done`];
    for (const state of /** @type {const} */ (["failed", "cancelled"])) {
      if (count(state)) tally.push(`${count(state)} ${state}`);
    }
    const status = frame ? `${frame.caption}: ${tally.join(", ")}.` : INVITATION;
    setText(slot(this.#root, "status"), chosen.length ? status : "Choose at least one method.");
    setText(slot(this.#root, "repeat"), count("working") ? "Cancel" : "Run all again");
    const working = chosen.filter(({ state }) => state === "working");
    const left =
      working.length === 1 ? METHODS[working[0].method].title : `${working.length} methods`;
    setText(slot(this.#root, "waiting"), working.length ? `Still to come: ${left}` : "");
    slot(this.#root, "repeat", HTMLButtonElement).disabled = !chosen.length;
    const budgets = chosen.map(({ method }) => METHODS[method].budget);
    const shared = frame && chosen.length && Math.min(frame.pixels, ...budgets);
    setText(slot(this.#root, "shared"), shared ? `(at most ${formatInteger(shared)})` : "");
  }
}
