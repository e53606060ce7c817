/**
 * The element of templates/live.html that is marked `data-live="name"`.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} name
 * @param {new () => T} [_type]
 */
export function part(root, name, _type) {
  return /** @type {T} */ (root.querySelector(`[data-live="${name}"]`));
}

/**
 * Writing the same text again would cost a layout, and make a screen reader repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} value */
export const formatInteger = (value) => Math.round(value).toLocaleString("en-GB");

/** @param {{width: number, height: number}} size */
export const dimensions = ({ width, height }) => `${width} × ${height}`;
