/** @typedef {import("./label-map.js").LabelMap} LabelMap */

export const MAX_CANVAS_PIXELS = 2_400_000;

/**
 * A map on which to draw boundaries, with a pixel for each whole number of the screen's. Scaling
 * the lines afterwards would blur and thicken them, or break them up.
 * @param {LabelMap} map
 * @param {number} shownWidth in CSS pixels
 */
export function atScreenSize(map, shownWidth) {
  const lineWidth = Math.max(1, Math.round(0.75 * devicePixelRatio));
  const wanted = (shownWidth * devicePixelRatio) / lineWidth / map.width;
  const scale = Math.min(wanted, Math.sqrt(MAX_CANVAS_PIXELS / (map.width * map.height)));
  if (map.edges && scale < 1) return map; // Edge pixels would be dropped.
  return map.resized(Math.round(map.width * scale) || 1, Math.round(map.height * scale) || 1);
}

/**
 * Whether a canvas should be shown with hard-edged pixels, and not smoothed.
 * @param {{width: number}} canvas
 * @param {number} shownWidth in CSS pixels
 * @param {boolean} lined whether it holds boundaries
 */
export const isCrisp = ({ width }, shownWidth, lined) =>
  (shownWidth * devicePixelRatio) / width > (lined ? 0.99 : 1.5);
