/** The live socket's messages. docs/live.md describes them. */
import { LabelMap } from "../views/label-map.js";

/**
 * @typedef {object} Pace the server's advice for the next frames
 * @property {number} pixels
 * @property {number} rate
 * @property {number} in_flight
 * @property {"slow" | "crowded" | null} reason
 */
/**
 * @typedef {object} Result
 * @property {"result"} type
 * @property {number} frame
 * @property {LabelMap} map
 * @property {import("../controls.js").Values} parameters the values used
 * @property {Record<string, number>} timings seconds by stage
 * @property {string} stopped
 * @property {Pace} [pace]
 */
/** @typedef {{type: "error", frame: number, code: string, detail: string}} ErrorAnswer */
/**
 * @typedef {Result | ErrorAnswer | {type: "dropped", frame: number}
 *   | {type: "compiling", method: string}} Answer
 */

const PREFIX_BYTES = 8;
/** @type {Record<number, new (buffer: ArrayBuffer, at: number, length: number) => ArrayLike<number>>} */
const ARRAY_TYPES = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array };

/**
 * @param {number} number
 * @param {object} header
 * @param {ArrayBuffer} [file]
 */
export function packFrame(number, header, file = new ArrayBuffer(0)) {
  const text = new TextEncoder().encode(JSON.stringify(header));
  const message = new Uint8Array(PREFIX_BYTES + text.length + file.byteLength);
  const prefix = new DataView(message.buffer);
  prefix.setUint32(0, number, true);
  prefix.setUint32(4, text.length, true);
  message.set(text, PREFIX_BYTES);
  message.set(new Uint8Array(file), PREFIX_BYTES + text.length);
  return message;
}

/**
 * @param {ArrayBuffer | string} message
 * @returns {Answer}
 */
export function unpackAnswer(message) {
  if (typeof message === "string") return JSON.parse(message);
  const prefix = new DataView(message);
  const length = prefix.getUint32(4, true);
  const text = new TextDecoder().decode(new Uint8Array(message, PREFIX_BYTES, length));
  const { width, height, count, arrays: layout, ...facts } = JSON.parse(text);
  /** @type {Record<string, ArrayLike<number>>} */
  const arrays = {};
  let at = PREFIX_BYTES + length;
  for (const [name, bytes, entries] of layout) {
    arrays[name] = new ARRAY_TYPES[bytes](message, at, entries);
    at += 4 * Math.ceil((bytes * entries) / 4);
  }
  const { values, lengths, colours, ids, edge_values, edge_lengths } = arrays;
  const marks = { values: edge_values, lengths: edge_lengths };
  const edges = edge_values && new LabelMap({ width, height, count: 2, labels: marks });
  const labels = { values, lengths };
  const map = new LabelMap({ width, height, count, labels, colours, ids, edges });
  return { type: "result", frame: prefix.getUint32(0, true), map, ...facts };
}
