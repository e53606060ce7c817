/** Opens the cut-out editor, which is fetched only when it is asked for. */
import { liveView } from "../live/main.js";
import { part } from "../live/parts.js";

/** @type {import("./editor.js").Editor | undefined} */
let editor;
/** @type {import("../live/live-view.js").Frozen | undefined} kept until the live view moves on */
let frozen;

async function open() {
  if (liveView.playing) frozen = undefined;
  liveView.pause(); // It stays paused, so that opening again finds the same frame and its marks.
  const [{ Editor }, now] = await Promise.all([import("./editor.js"), frozen ?? liveView.freeze()]);
  editor ??= new Editor();
  await editor.open(now, liveView.marks("grabcut"));
  frozen = now;
}

const button = part(document, "cutout");
button.addEventListener("click", () => {
  button.focus({ preventScroll: true }); // Closing returns to it; Safari's click skips this.
  open().catch((error) => {
    console.warn(error);
    liveView.report("The cut-out could not be opened. Check the connection, and reload the page.");
  });
});

liveView.addEventListener("paint", () => {
  if (!editor?.isOpen) frozen = undefined; // Otherwise it is a frame that was already on its way.
});
liveView.addEventListener("picture", () => {
  frozen = undefined;
  if (editor?.isOpen) open(); // A photo was dropped or pasted.
});
