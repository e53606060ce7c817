import { drawFlicker, drawFrame, frameName, percent } from "./clip.js";

/** @type {import("../kit/index.js").Draw} */
export default function draw(figure, _, data) {
  const frame = figure.step(data.plain.maps.length, frameName);
  for (const stream of ["plain", "steady"]) {
    drawFrame(figure, stream, data[stream], frame);
    drawFlicker(figure, `${stream}-flicker`, data[stream]);
    figure.show({ [stream]: percent(data[stream].share) });
  }
  figure.show({ F: percent(data.steady.share) });
}
