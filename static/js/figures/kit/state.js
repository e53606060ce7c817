import { Controls, parseValue } from "../../controls.js";

/** @typedef {import("../../controls.js").Schema} Schema */
/** @typedef {Record<string, any>} Values */

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {(schema: Schema, value: unknown) => boolean} */
function allows(schema, value) {
  if (value === undefined) return false;
  if (value === null) return schema.default === null;
  if (schema.type !== "array") return parseValue(schema, String(value)) === value;
  if (!Array.isArray(value)) return false;
  const fits = schema.minItems <= value.length && value.length <= schema.maxItems;
  return fits && value.every((entry) => allows(schema.items, entry));
}

/** @type {(schema: Schema, text: string) => unknown} */
function parse(schema, text) {
  if (schema.type !== "array") return parseValue(schema, text);
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A figure's settings, kept in step with its controls and with the URL. */
export class State {
  /** @type {Values} */
  values = {};
  #schemas;
  #prefix;
  #controls;

  /**
   * @param {string} name the figure's, which starts each of its keys in the URL
   * @param {Record<string, Schema>} schemas
   * @param {HTMLElement} root holds the controls
   * @param {(changes: Values) => void} onInput
   */
  constructor(name, schemas, root, onInput) {
    this.#schemas = schemas;
    this.#prefix = `${name}.`;
    this.#controls = new Controls(root, (values, moved) => onInput({ [moved]: values[moved] }));
    this.reset();
  }

  reset() {
    const entries = Object.entries(this.#schemas).map(([name, schema]) => [name, schema.default]);
    this.set(Object.fromEntries(entries));
  }

  /**
   * @param {Values} changes
   * @returns {string[]} the titles of the settings whose new values were not allowed
   */
  set(changes) {
    const refused = [];
    for (const [name, value] of Object.entries(changes)) {
      const schema = this.#schemas[name];
      if (!schema) throw new Error(`the figure has no setting called "${name}"`);
      if (!allows(schema, value)) refused.push(schema.title);
      else this.values = { ...this.values, [name]: value };
    }
    const shown = this.#controls.values;
    const stale = Object.entries(this.values).filter(([name, value]) => shown[name] !== value);
    this.#controls.set(Object.fromEntries(stale));
    return refused;
  }

  /** @param {URLSearchParams} query */
  read(query) {
    const entries = Object.entries(this.#schemas).flatMap(([name, schema]) => {
      const text = query.get(this.#prefix + name);
      return text === null ? [] : [[name, parse(schema, text)]];
    });
    return this.set(Object.fromEntries(entries));
  }

  /**
   * Put the values that differ from their defaults into a query, and take the others out.
   * @param {URLSearchParams} query
   */
  write(query) {
    for (const [name, value] of Object.entries(this.values)) {
      const text = Array.isArray(value) ? JSON.stringify(value) : String(value ?? "auto");
      if (same(value, this.#schemas[name].default)) query.delete(this.#prefix + name);
      else query.set(this.#prefix + name, text);
    }
  }
}
