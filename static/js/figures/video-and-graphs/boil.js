import { drawFlicker, drawFrame, percent } from "./clip.js";

/** @type {import("../kit/index.js").Draw} */
export default function draw(figure, _, { plain }) {
  const frame = figure.step(plain.maps.length - 1, (at) => `frames ${at + 1}, ${at + 2}`);
  drawFrame(figure, "before", plain, frame);
  drawFrame(figure, "now", plain, frame + 1);
  drawFlicker(figure, "where", plain);
  figure.show({ F: percent(plain.share) });
}
