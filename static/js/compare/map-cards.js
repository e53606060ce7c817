/** Cards that show the reader's own label maps. */
import { dimensions, formatInteger, setText } from "../live/parts.js";
import { cloneTemplate, fill, slot } from "../slots.js";
import { inMemory } from "../sources/files.js";
import { errorMessage, post } from "../transport/requests.js";
import { LabelMap } from "../views/label-map.js";
import { CardPicture } from "./card-picture.js";

/** @typedef {import("./frame.js").Frame} Frame */
/**
 * @typedef {object} Owner
 * @property {() => import("../views/painter.js").Look} look
 * @property {import("./zoom.js").Zoom} zoom
 * @property {() => Promise<Frame>} frame
 * @property {(added?: MapCard) => void} onChange
 */

const MAP_NAME = /\.(npy|png)$/i;

class MapCard {
  #picture;
  #look;

  /**
   * @param {HTMLElement} element
   * @param {string} name the file's
   * @param {any} reply of `api/labels`
   * @param {Frame} frame
   * @param {Owner} owner
   */
  constructor(element, name, reply, frame, owner) {
    this.element = element;
    this.title = element.ariaLabel = name;
    this.map = new LabelMap(reply);
    this.#look = () => ({ ...owner.look(), picture: frame.whole.picture });
    this.#picture = new CardPicture(element, owner.zoom);
    this.#picture.fit(this.map);
    const own = dimensions({ width: reply.input_width, height: reply.input_height });
    fill(element, {
      title: name,
      count: `${formatInteger(reply.count)} label${reply.count === 1 ? "" : "s"}`,
      pixels: own,
      size: own === dimensions(reply) ? "the whole frame" : `shown at ${dimensions(reply)}`,
    });
  }

  paint() {
    this.#picture.paint(this.map, this.#look());
  }
}

export class MapCards {
  /** @type {MapCard[]} */
  cards = [];
  #root;
  #owner;

  /**
   * @param {HTMLElement} root
   * @param {Owner} owner
   */
  constructor(root, owner) {
    this.#root = root;
    this.#owner = owner;
    const input = slot(root, "map-file", HTMLInputElement);
    slot(root, "add-map").addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      this.#open([...(input.files ?? [])]);
      input.value = ""; // Or choosing the same file again would be no change.
    });
    root.addEventListener("dragover", ({ dataTransfer }) =>
      root.classList.toggle("dropping", Boolean(dataTransfer?.types.includes("Files"))),
    );
    root.addEventListener("dragleave", () => root.classList.remove("dropping"));
    root.addEventListener("drop", (event) => {
      root.classList.remove("dropping");
      const maps = [...(event.dataTransfer?.files ?? [])].filter(({ name }) => MAP_NAME.test(name));
      if (!maps.length) return; // The live view takes any other file.
      event.preventDefault();
      this.#open(maps);
    });
  }

  /** A map belongs to one frame. */
  clear() {
    for (const { element } of this.cards.splice(0)) element.remove();
    this.#say("");
  }

  /** @param {File[]} files */
  async #open(files) {
    const frame = await this.#owner.frame();
    const { width, height } = frame.whole.picture;
    const { width: input_width, height: input_height } = frame.original ?? {};
    const problems = [];
    for (const file of files) {
      this.#say(`Reading ${file.name}…`);
      try {
        const query = { width, height, input_width, input_height };
        const reply = await (await post("api/labels", query, await inMemory(file))).json();
        if (frame !== (await this.#owner.frame())) return;
        this.#add(file.name, reply, frame);
      } catch (error) {
        problems.push(`${file.name} was not added to ${frame.name}. ${errorMessage(error)}`);
      }
    }
    this.#say(problems.join(" "), true);
    if (problems.length) slot(this.#root, "map-status").scrollIntoView({ block: "center" });
  }

  /** @type {(name: string, reply: any, frame: Frame) => void} */
  #add(name, reply, frame) {
    const element = cloneTemplate(this.#root, "map-card");
    const card = new MapCard(element, name, reply, frame, this.#owner);
    slot(element, "remove").addEventListener("click", () => {
      this.cards = this.cards.filter((other) => other !== card);
      element.remove();
      slot(this.#root, "add-map").focus({ preventScroll: true });
      this.#owner.onChange();
    });
    this.cards.push(card);
    slot(this.#root, "cards").prepend(element);
    card.paint();
    this.#owner.onChange(card);
    slot(element, "picture").focus();
  }

  /** @param {string} text */
  #say(text, failed = false) {
    slot(this.#root, "map-status").classList.toggle("failed", failed);
    setText(slot(this.#root, "map-status"), text);
  }
}
