import { clamp } from "../kit/index.js";

/**
 * A setting that has a value for each frame, as a line whose points can be dragged.
 * @param {import("../kit/figure.js").Figure} figure
 * @param {import("../kit/plot.js").Plot} plot
 * @param {{setting: string, values: number[], most: number, term: string, noun: string}} series
 */
export function drawSeries(figure, plot, { setting, values, most, term, noun }) {
  const points = values.map((value, t) => [t + 1, value]);
  plot.line(points, { term, width: 1, opacity: 0.6 });
  points.forEach((point, t) => {
    /** @param {number[]} to */
    const move = ([, y]) =>
      figure.set({ [setting]: figure.state[setting].with(t, clamp(y, 0, most)) });
    plot.handle(point, move, { term, axis: "y", step: 1, label: `${noun} in frame ${t + 1}` });
  });
}

/** @type {(values: number[]) => import("../kit/plot.js").Axis} */
export const frameAxis = (values) => ({
  domain: [0.5, values.length + 0.5],
  label: "frame",
  ticks: values.map((_, t) => t + 1),
});
