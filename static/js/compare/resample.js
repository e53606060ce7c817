import { pixelsIn } from "../export/wording.js";
import { LabelMap } from "../views/label-map.js";

const MAX_PIXELS = 1_500_000;

/**
 * A label map at about the screen's resolution, by nearest neighbour. Boundaries are drawn on it,
 * because scaling them up would thicken the lines, and scaling them down would break them up.
 * @param {LabelMap} map
 * @param {number} scale screen pixels to a side of one of the map's
 */
export function resampleToScreen(map, scale) {
  if (scale >= 1) {
    const maxFactor = Math.max(1, Math.floor(Math.sqrt(MAX_PIXELS / pixelsIn(map))));
    return map.enlarged(Math.min(Math.round(scale), maxFactor));
  }
  const [width, height] = [map.width, map.height].map((side) => Math.round(side * scale) || 1);
  const values = new Uint32Array(width * height).map((_, at) => {
    const x = (((at % width) + 0.5) * map.width) / width;
    const y = ((Math.floor(at / width) + 0.5) * map.height) / height;
    return Number(map.labelAt(x, y));
  });
  const lengths = new Uint8Array(values.length).fill(1);
  return new LabelMap({ width, height, count: map.count, labels: { values, lengths } });
}
