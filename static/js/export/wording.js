/** How a result is put into words, wherever it is shown. */
import { formatInteger } from "../live/parts.js";
import { METHODS } from "./catalog.js";

/** @type {[number, string][]} */
const UNITS = [
  [1, "s"],
  [1e-3, "ms"],
  [1e-6, "µs"],
  [1e-9, "ns"],
];

/** @type {Record<string, string>} */
export const STOP_REASONS = {
  finished: "Finished",
  converged: "Converged",
  "iteration limit": "Iteration limit reached",
  deadline: "Time ran out",
};

/** @param {{stopped: string}} result */
export const isCutShort = ({ stopped }) => stopped === "deadline" || stopped === "iteration limit";

/** @param {{width: number, height: number}} size */
export const pixelsIn = ({ width, height }) => width * height;

/** @param {number} seconds */
export function duration(seconds) {
  const rounded = Number(seconds.toPrecision(3));
  const [size, unit] = UNITS.find(([size]) => rounded >= size) ?? UNITS[UNITS.length - 1];
  return `${Number((rounded / size).toPrecision(3))}\u00a0${unit}`;
}

/**
 * Such as "212 regions" or "1 class".
 * @param {string} method
 * @param {number} count
 */
export function counted(method, count) {
  const { labels, background } = METHODS[method];
  if (background && labels === "regions") {
    return `${formatInteger(count - 1)} ${count === 2 ? "object" : "objects"}`;
  }
  const singular = labels === "classes" ? "class" : "region";
  return `${formatInteger(count)} ${count === 1 ? singular : labels}`;
}

/** @param {number} seconds */
export const busyFor = (seconds) =>
  `The server is busy. Trying again in ${Math.max(1, Math.ceil(seconds))}\u00a0s…`;
