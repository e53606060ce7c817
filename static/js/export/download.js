/** Turns a result on screen into a file. */
import { encode, PNG } from "../sources/encoder.js";
import { post } from "../transport/requests.js";
import { Painter } from "../views/painter.js";

/**
 * @typedef {object} Result a segmentation as the reader sees it
 * @property {string} name the picture's
 * @property {string} [tag] follows it in a file's name, to tell results on one picture apart
 * @property {Blob} input the very file that was segmented
 * @property {string} [sample] its id, which spares sending the file
 * @property {boolean} [enlarged] whether files are to have the original's size
 * @property {import("../sources/still.js").Still["original"]} original the photo at full size
 * @property {string} method
 * @property {import("../controls.js").Values} values
 * @property {boolean} [steady]
 * @property {string} stopped
 * @property {import("../views/label-map.js").LabelMap} map
 * @property {import("../views/painter.js").Look} look
 * @property {File} [drawn] the picture on screen, if the server drew it
 */

const REVOKE_DELAY_MS = 60_000; // Safari reads the file only once the reader has agreed to it.

/**
 * Why a format cannot hold this result, if it cannot.
 * @param {Result} result
 * @param {string} format
 */
export function whyUnavailable({ map, steady, stopped }, format) {
  if (format === "png16" && map.count > 2 ** 16) return "Over 65,536 labels do not fit.";
  if (format !== "python") return undefined;
  if (steady) return "Steady regions depend on earlier frames. Turn Steady off for this.";
  return stopped === "deadline" ? "Time ran out, so no call would give this again." : undefined;
}

/**
 * The painter that drew the screen draws the file, so pins, kept colours and edges all carry over.
 * @param {Result} result
 */
export async function pictureAsShown(result) {
  const { map, look, drawn } = result;
  if (drawn) return drawn;
  const canvas = new OffscreenCanvas(1, 1);
  new Painter(canvas).paint(map, look);
  const size = { width: map.width, height: map.height };
  const { file } = await encode(canvas.transferToImageBitmap(), { ...size, format: PNG });
  return new File([file], `${stem(result)}-${look.view}.png`, PNG);
}

/**
 * @param {Result} result
 * @param {string} format one of `api/export`'s
 * @param {import("../transport/requests.js").RequestOptions} options
 */
export async function fetchFile(result, format, options) {
  const { input, sample, method, values, map, look } = result;
  // A script holds the input that was segmented, and enlarges the labels itself.
  const original = result.enlarged && format !== "python" ? result.original?.file : undefined;
  const edges = map.edges ? alternatingLengths(map.edges.runs) : [];
  const labels = await deflatedWords([map.runs.values, map.runs.lengths, look.keys ?? [], edges]);
  const query = {
    format,
    name: `${stem(result)}.png`,
    sample,
    enlarged: original && true,
    width: map.width,
    height: map.height,
    runs: map.runs.values.length,
    label_bytes: labels.size,
    edge_runs: edges.length || undefined,
    wipe: look.wipe,
    highlight: look.highlight,
    ...(format === "python" && { method, ...values }),
  };
  const body = new Blob(sample ? [labels] : [labels, original ?? input]);
  const response = await post("api/export", query, body, options);
  const [, name] = String(response.headers.get("Content-Disposition")).split("UTF-8''");
  const file = await response.blob();
  return new File([file], decodeURIComponent(name), { type: file.type });
}

/**
 * Lists of numbers as one zlib stream of uint32, which is how the server takes a label map.
 * @param {ArrayLike<number>[]} parts
 */
export function deflatedWords(parts) {
  const words = new Blob(parts.map((part) => Uint32Array.from(part)));
  return new Response(words.stream().pipeThrough(new CompressionStream("deflate"))).blob();
}

/**
 * A mask's runs as lengths alone, which start with a run of 0.
 * @param {import("../views/label-map.js").Runs} runs
 */
function alternatingLengths({ values, lengths }) {
  return (values[0] ? [0] : []).concat(Array.from(lengths));
}

/** @param {File} file */
export function save(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_DELAY_MS);
}

/** @param {Pick<Result, "name" | "sample" | "tag">} result */
export function stem({ name, sample, tag }) {
  const picture = sample ?? name.replace(/\.\w{1,5}$/, "");
  return tag ? `${picture}-${tag}` : picture;
}
