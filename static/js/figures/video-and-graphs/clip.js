import { format } from "../kit/index.js";

/** @typedef {import("../kit/figure.js").Figure} Figure */
/** @typedef {import("../kit/picture.js").Picture} Picture */
/** @typedef {{maps: any[], colours: Uint8Array[], counts: Uint8Array, share: number}} Run */

/** @type {(frame: number) => string} */
export const frameName = (frame) => `frame ${frame + 1}`;

/** @type {(share: number) => string} */
export const percent = (share) => `${format(100 * share, 1)}%`;

/**
 * One frame of a stream's run, in its regions' mean colours.
 * @type {(figure: Figure, panel: string, run: Run, frame: number) => Picture}
 */
export function drawFrame(figure, panel, run, frame) {
  const picture = figure.picture(panel);
  picture.labels({ ...run.maps[frame], colours: run.colours[frame] });
  return picture;
}

/**
 * The photo, grey and dim, as a ground for a tint.
 * @type {(figure: Figure, panel: string) => Picture}
 */
export function drawGround(figure, panel) {
  const picture = figure.picture(panel);
  picture.photo({ grey: true }).style.filter += " brightness(0.55)";
  return picture;
}

/**
 * The more often a still pixel was repainted, the stronger its tint.
 * @type {(figure: Figure, panel: string, run: Run) => void}
 */
export function drawFlicker(figure, panel, run) {
  drawGround(figure, panel).heat(run.counts, { term: "F", domain: [0, run.maps.length - 1] });
}

/** @type {(picture: Picture, changes: import("../kit/picture.js").Segmentation) => void} */
export function drawChanges(picture, changes) {
  const { labels } = picture.labelMap(changes);
  picture.mask((at) => labels[at], { term: "changed" });
}
