/** The methods' descriptions, as templates/export.html gives them to the page. */
import { formatValue } from "../controls.js";
import { slot } from "../slots.js";

/** @typedef {import("../controls.js").Values} Values */
/**
 * @typedef {object} Method
 * @property {string} title
 * @property {"regions" | "classes"} labels
 * @property {boolean} background whether label 0 is the background
 * @property {number} budget the most pixels that the server gives it
 */

/** @type {Record<string, Method>} */
export const METHODS = JSON.parse(String(slot(document, "catalog").textContent));

/**
 * Such as "Scale k 500, Minimum size 80 px": the values that differ from the defaults.
 * @param {Record<string, import("../controls.js").Schema>} schemas
 * @param {Values} values
 */
export function differences(schemas, values) {
  return Object.entries(schemas)
    .filter(([name, schema]) => values[name] !== schema.default)
    .map(([name, schema]) => `${schema.title} ${formatValue(schema, values[name])}`)
    .join(", ");
}
