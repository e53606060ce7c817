import { clamp, range, sum } from "../kit/index.js";
import { drawSeries, frameAxis } from "./series.js";

const BRIGHTEST = 60;

/** @type {import("../kit/index.js").Draw} */
export default function draw(figure, { greys, threshold }, { references, changed, jumped }) {
  const plot = figure.plot("greys", {
    x: frameAxis(greys),
    y: { domain: [-8, BRIGHTEST], label: "grey level", ticks: [0, 20, 40, 60] },
    margin: { right: 4 },
  });
  for (const t of range(greys.length).slice(1)) {
    // A frame is judged against the reference that the frame before it left.
    const held = references[t - 1];
    const [low, high] = [held - threshold, held + threshold].map((y) => clamp(y, 0, BRIGHTEST));
    const [left, right] = [t + 0.5, t + 1.5];
    plot.rect([left, low], [right, high], { term: "R", fill: 0.14, width: 0 });
    const level = [left, right].map((x) => [x, held]);
    plot.line(level, { term: "R", width: 2.5 });
    if (changed[t]) plot.dot([t + 1, -4], { term: "changed", shape: "diamond", radius: 5 });
  }
  plot.text([0.55, -4], changed[1] || changed[2] ? "" : "changed:", {
    term: "changed",
    anchor: "start",
  });
  const series = { setting: "greys", values: greys, most: BRIGHTEST, term: "I", noun: "Grey" };
  drawSeries(figure, plot, series);
  figure.show({ tau: threshold, found: sum(changed), jumped: sum(jumped) });
}
