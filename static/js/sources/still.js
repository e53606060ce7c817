/** Sources that do not move: a bundled sample, or the reader's own photo. */
import { siteUrl } from "../site.js";
import { connectionError, post, responseError } from "../transport/requests.js";
import { UserError } from "../user-error.js";
import { inMemory } from "./files.js";

export class Still {
  /**
   * @param {object} fields
   * @param {string} fields.name
   * @param {ImageBitmap} fields.picture
   * @param {ArrayBuffer} fields.file lossless: exactly what is segmented
   * @param {string} [fields.sample] its id, which spares sending the file
   * @param {{file: File, width: number, height: number}} [fields.original] a photo as it came
   * @param {string[]} [fields.notes] what the reader should know about how it was read
   */
  constructor({ name, picture, file, sample, original, notes = [] }) {
    this.notes = notes;
    this.name = name;
    this.picture = picture;
    this.file = file;
    this.sample = sample;
    this.original = original;
  }
}

/**
 * @param {string} id
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function openSample(id, name, signal) {
  const { picture, file } = await readPicture(
    fetch(siteUrl(`static/samples/${id}.webp`), { signal }),
  );
  return new Still({ name, picture, file, sample: id });
}

/**
 * The server decodes it, so that every browser reads the same formats and sees the same pixels.
 * @param {File} photo
 * @param {number} maxBytes
 * @param {AbortSignal} signal
 */
export async function openPhoto(photo, maxBytes, signal) {
  if (photo.size > maxBytes) {
    const [size, limit] = [photo.size, maxBytes].map((bytes) => Math.ceil(bytes / 2 ** 20));
    throw new UserError(`The file is ${size} MB; the limit is ${limit} MB. Try a smaller copy.`);
  }
  const copy = await inMemory(photo);
  const { picture, file, headers } = await readPicture(post("api/image", {}, copy, { signal }));
  const original = {
    file: copy,
    width: Number(headers.get("X-Input-Width")),
    height: Number(headers.get("X-Input-Height")),
  };
  return new Still({ name: photo.name, picture, file, original, notes: [...notesOn(headers)] });
}

/** @param {Headers} headers */
function* notesOn(headers) {
  const pages = Number(headers.get("X-Pages"));
  if (pages > 1) {
    yield `This is the first of the file’s ${pages} pages or frames; the command line takes all.`;
  }
  /** @type {number[]} */
  const range = JSON.parse(headers.get("X-In-Range") ?? "[0, 255]");
  if (range[0] !== 0 || range[1] !== 255) {
    const [black, white] = range.map((end) => (Number.isInteger(end) ? end : +end.toPrecision(6)));
    yield `The file’s values are read with ${black} as black and ${white} as white.`;
  }
}

/** @param {Promise<Response>} request */
async function readPicture(request) {
  try {
    const response = await request;
    if (!response.ok) throw await responseError(response);
    const file = await response.arrayBuffer();
    return { picture: await createImageBitmap(new Blob([file])), file, headers: response.headers };
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw connectionError();
  }
}
