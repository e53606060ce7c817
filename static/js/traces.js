/** Reads the JSON of server/images/arrays.py, in which an array travels as `{dtype, shape, data}`. */

/** @type {Record<string, new (buffer: ArrayBuffer) => object>} */
const TYPED_ARRAYS = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * Each array becomes a flat typed array with a `shape`.
 * @param {string} json
 */
export function parseTrace(json) {
  return JSON.parse(json, (_, value) => {
    if (!(value?.dtype && value.shape)) return value;
    const array = new TYPED_ARRAYS[value.dtype](bytesOf(value.data).buffer);
    return Object.assign(array, { shape: value.shape });
  });
}
