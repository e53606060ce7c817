import { format, sum } from "../kit/index.js";
import { drawChanges, drawFrame, frameName } from "./clip.js";

/** @type {import("../kit/index.js").Draw} */
export default function draw(figure, _, { steady, changes, windows, proposals, width, height }) {
  const frame = figure.step(changes.length, (at) => frameName(at + 1));
  drawChanges(drawFrame(figure, "changes", steady, frame), changes[frame]);

  // Label 0 lies outside every window.
  const colours = proposals.colours[frame].slice().fill(60, 0, 3);
  const proposal = figure.picture("proposal");
  proposal.labels({ ...proposals.maps[frame], colours });
  /** @type {number[][]} */
  const boxes = windows[frame];
  for (const [top, bottom, left, right] of boxes) {
    proposal.rect([left, top], [right, bottom], { colour: "ink", width: 1.5 });
  }

  drawFrame(figure, "after", steady, frame + 1);
  const area = sum(boxes.map(([top, bottom, left, right]) => (bottom - top) * (right - left)));
  figure.show({ segmented: `${format((100 * area) / (width * height), 0)}%` });
}
