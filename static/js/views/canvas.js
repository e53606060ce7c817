/**
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function context2d(canvas, settings) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}

/**
 * Setting a canvas's size clears and reallocates it, even when the size is the same.
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {{width: number, height: number}} size
 */
export function resize(canvas, { width, height }) {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/**
 * A canvas's context, cleared and in its first state. Safari has `reset()` only from 17.2.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  canvas.setAttribute("width", String(canvas.width));
  return context2d(canvas);
}

/**
 * Where a pointer is over an element, as shares of its width and height.
 * @param {Element} element
 * @param {{clientX: number, clientY: number}} pointer
 */
export function pointerFraction(element, { clientX, clientY }) {
  const box = element.getBoundingClientRect();
  return { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
}
