import { pixelsIn } from "../export/wording.js";
import { dimensions } from "../live/parts.js";
import { post } from "../transport/requests.js";

/**
 * @typedef {object} Input exactly the pixels that a method is given
 * @property {Blob} file
 * @property {string} [sample] its id, which spares sending the file
 * @property {ImageBitmap} picture
 */

/** The frozen picture that the methods are compared on. */
export class Frame {
  /** @type {Map<number, Input>} by the most pixels allowed */
  #inputs = new Map();

  /** @param {import("../live/live-view.js").Frozen} frozen */
  constructor({ name, frame, sample, picture, original }) {
    this.name = name;
    this.sample = sample;
    this.original = original;
    this.pixels = pixelsIn(picture);
    const isShrunk = original && pixelsIn(original) > this.pixels;
    const size = isShrunk ? `${dimensions(original)}, shrunk to ` : "";
    this.caption = `${name}, ${size}${dimensions(picture)}`;
    /** @type {Input} */
    this.whole = { file: frame, sample, picture };
    this.#inputs.set(this.pixels, this.whole);
  }

  /**
   * The server shrinks it once, and that copy is what is segmented, drawn and downloaded.
   * @param {number} pixels the most allowed, and no more than the frame has
   * @param {import("../transport/requests.js").RequestOptions} options
   */
  async input(pixels, options) {
    let input = this.#inputs.get(pixels);
    if (!input) {
      const reply = await send(this.whole, "api/image", { max_pixels: pixels }, options);
      const file = await reply.blob();
      input = { file, picture: await createImageBitmap(file) };
      this.#inputs.set(pixels, input);
    }
    return input;
  }

  /** @param {Frame} other */
  async equals(other) {
    const files = [this.whole.file, other.whole.file];
    if (this.name !== other.name || files[0].size !== files[1].size) return false;
    const [ours, theirs] = await Promise.all(
      files.map(async (file) => new Uint8Array(await file.arrayBuffer())),
    );
    return ours.every((byte, at) => byte === theirs[at]);
  }
}

/**
 * @param {Input} input
 * @param {string} path
 * @param {Record<string, unknown>} query
 * @param {import("../transport/requests.js").RequestOptions} options
 */
export function send({ file, sample }, path, query, options) {
  return post(path, { ...query, sample }, sample ? undefined : file, options);
}
