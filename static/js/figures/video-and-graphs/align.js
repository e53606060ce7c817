import { drawChanges, drawGround, percent } from "./clip.js";

/** @type {import("../kit/index.js").Draw} */
export default function draw(figure, _, { reach, mismatch, shift, changes, shares }) {
  const [side, end] = [2 * reach + 1, reach + 0.5];
  const plot = figure.plot("mismatch", {
    x: { domain: [-end, end], label: "pixels to the right" },
    y: { domain: [end, -end], label: "pixels down" },
  });
  plot.heat(mismatch, { ramp: "grey", width: side, height: side });
  const [down, right] = shift;
  plot.rect([right - 0.5, down - 0.5], [right + 0.5, down + 0.5], { term: "M", width: 2.5 });

  ["unaligned", "aligned"].forEach((panel, at) => {
    drawChanges(drawGround(figure, panel), changes[at]);
    figure.show({ [panel]: percent(shares[at]) });
  });
}
