/** Binds the controls that templates/macros/controls.html makes from parameters' schemas. */

/** @typedef {number | string | boolean | null} Value null lets the method choose */
/** @typedef {Record<string, Value>} Values */
/** @typedef {Record<string, any>} Schema as `Method.schema()` gives it */

const AUTOMATIC = "auto";
const ROUND_NUMBERS = [
  1, 1.1, 1.2, 1.4, 1.5, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9,
];

/** @param {number} value */
const tidy = (value) => Number(value.toPrecision(12));

/**
 * The values at which a slider rests, in order: its ends, the default, and round numbers between.
 * @param {Schema} schema
 * @param {Value} [also] one more, such as a value from the URL
 * @returns {(number | null)[]}
 */
export function sliderStops(schema, also = null) {
  const [low, high] = schema["x-slider"] ?? [schema.minimum, schema.maximum];
  const step = schema["x-step"] ?? (schema.type === "integer" ? 1 : null);
  const between = schema["x-logarithmic"] ? geometric(low, high, step) : even(low, high, step);
  const inside = between.map(tidy).filter((value) => low < value && value < high);
  const given = [schema.default, also].filter((value) => typeof value === "number");
  const stops = [...new Set([low, high, ...inside, ...given])].sort((a, b) => a - b);
  return schema.default === null ? [null, ...stops] : stops;
}

/** @type {(low: number, high: number, step: number | null) => number[]} */
function even(low, high, step) {
  const spacing = step
    ? step * Math.ceil((high - low) / step / 1000)
    : 10 ** Math.floor(Math.log10((high - low) / 40));
  const first = Math.ceil(low / spacing);
  return Array.from({ length: (high - low) / spacing + 1 }, (_, i) => (first + i) * spacing);
}

/** @type {(low: number, high: number, step: number | null) => number[]} */
function geometric(low, high, step) {
  const smallest = low > 0 ? low : (step ?? high / 1000);
  const values = [];
  for (let power = Math.floor(Math.log10(smallest)); 10 ** power < high; power++) {
    values.push(...ROUND_NUMBERS.map((digits) => digits * 10 ** power));
  }
  return step ? values.map((value) => Math.round(value / step) * step) : values;
}

/**
 * The value that `text` spells, or undefined if the parameter does not allow it.
 * @param {Schema} schema
 * @param {string} text
 * @returns {Value | undefined}
 */
export function parseValue(schema, text) {
  if (text === AUTOMATIC && schema.default === null) return null;
  const options = schema.type === "boolean" ? [true, false] : schema.enum;
  if (options) return options.find((/** @type {Value} */ option) => String(option) === text);
  const value = text.trim() ? Number(text) : Number.NaN;
  if (schema.type === "integer" && !Number.isInteger(value)) return undefined;
  return schema.minimum <= value && value <= schema.maximum ? value : undefined;
}

/**
 * A value as a reader sees it, with its unit.
 * @param {Schema} schema
 * @param {Value} value
 */
export function formatValue(schema, value) {
  if (typeof value !== "number") return String(value ?? "automatic");
  const decimals = schema["x-logarithmic"] ? "" : String(schema["x-step"]).split(".")[1];
  const digits =
    value !== 0 && Math.abs(value) < 0.001
      ? value.toExponential()
      : value.toLocaleString("en-GB", {
          minimumFractionDigits: decimals?.length ?? 0,
          maximumFractionDigits: 6,
        });
  return `${digits} ${schema["x-unit"] ?? ""}`.trim();
}

/** One slider, menu or tick box. A slider's position is an index into its stops. */
class Control {
  /** @type {(number | null)[]} */
  #stops = [];
  #input;
  #output;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.name = String(element.dataset.parameter);
    /** @type {Schema} */
    this.schema = JSON.parse(String(element.dataset.schema));
    this.#input = /** @type {HTMLInputElement} */ (element.querySelector("input, select"));
    this.#output = element.querySelector("output");
    this.#input.addEventListener("input", () => this.#describe());
    this.value = this.schema.default;
  }

  /** @returns {Value} */
  get value() {
    if (this.#input.type === "range") return this.#stops[this.#input.valueAsNumber];
    if (this.#input.type === "checkbox") return this.#input.checked;
    return parseValue(this.schema, this.#input.value) ?? null;
  }

  set value(value) {
    if (this.#input.type === "range") {
      this.#stops = sliderStops(this.schema, value);
      this.#input.max = String(this.#stops.length - 1);
      this.#input.valueAsNumber = this.#stops.indexOf(/** @type {number | null} */ (value));
    } else if (this.#input.type === "checkbox") {
      this.#input.checked = Boolean(value);
    } else {
      this.#input.value = String(value ?? AUTOMATIC);
    }
    this.#describe();
  }

  #describe() {
    if (!this.#output) return;
    this.#output.textContent = formatValue(this.schema, this.value);
    this.#input.setAttribute("aria-valuetext", this.#output.textContent);
  }
}

/** Every parameter's control inside one element. */
export class Controls {
  #controls;

  /**
   * @param {ParentNode} root
   * @param {(values: Values, name: string) => void} [onInput] called as the reader moves a control
   */
  constructor(root, onInput) {
    const elements = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-schema]")]);
    this.#controls = elements.map((element) => {
      const control = new Control(element);
      element.addEventListener("input", () => {
        this.#giveWay(control.name);
        onInput?.(this.values, control.name);
      });
      return control;
    });
    /** @type {Record<string, Schema>} */
    this.schemas = Object.fromEntries(this.#controls.map(({ name, schema }) => [name, schema]));
    this.#giveWay();
  }

  /** @returns {Values} */
  get values() {
    return Object.fromEntries(this.#controls.map(({ name, value }) => [name, value]));
  }

  /**
   * Move the controls that `values` names, without calling `onInput`.
   * @param {Values} values
   */
  set(values) {
    for (const control of this.#controls) {
      if (control.name in values) control.value = values[control.name];
    }
    this.#giveWay(...Object.keys(values));
  }

  reset() {
    for (const control of this.#controls) control.value = control.schema.default;
    this.#giveWay();
  }

  /**
   * Take the allowed values from a URL's query.
   * @param {URLSearchParams} query
   * @param {string} [prefix] such as `mean_shift.`
   * @returns {string[]} the keys whose values were not allowed, and so were ignored
   */
  readQuery(query, prefix = "") {
    const refused = [];
    for (const control of this.#controls) {
      const text = query.get(prefix + control.name);
      if (text === null) continue;
      const value = parseValue(control.schema, text);
      if (value === undefined) refused.push(prefix + control.name);
      else control.value = value;
    }
    this.#giveWay();
    return refused;
  }

  /**
   * Put the values that differ from their defaults into a query, and take the others out.
   * @param {URLSearchParams} query
   * @param {string} [prefix]
   */
  writeQuery(query, prefix = "") {
    for (const { name, schema, value } of this.#controls) {
      if (value === schema.default) query.delete(prefix + name);
      else query.set(prefix + name, String(value));
    }
  }

  /**
   * Where two controls exclude each other, the one that was not moved gives way. If neither was,
   * as in a link, the values become those that the method would have gone by.
   * @param {string[]} moved
   */
  #giveWay(...moved) {
    const named = Object.fromEntries(this.#controls.map((control) => [control.name, control]));
    for (const control of this.#controls) {
      const { name, schema } = control;
      for (const [other, allowed] of this.#unmetNeeds(schema)) {
        if (control.value === schema.default) break;
        if (moved.includes(name) && !moved.includes(other)) named[other].value = allowed[0];
        else control.value = schema.default;
      }
      const upper = named[schema["x-at-most"]];
      if (upper && Number(control.value) > Number(upper.value)) {
        if (moved.includes(upper.name)) control.value = upper.value;
        else upper.value = control.value;
      }
    }
    for (const { element, schema } of this.#controls) {
      element.classList.toggle("unused", this.#unmetNeeds(schema).length > 0);
    }
  }

  /**
   * @param {Schema} schema
   * @returns {[string, Value[]][]} each other control that keeps this one from applying, and the
   *   values at which it would not
   */
  #unmetNeeds(schema) {
    const { values } = this;
    return Object.entries(schema["x-needs"] ?? {}).filter(
      ([other, allowed]) => other in values && !allowed.includes(values[other]),
    );
  }
}
