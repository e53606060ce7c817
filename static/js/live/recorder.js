/** The Record button: the painted view, saved as a clip. The browser encodes it by itself. */
import { save, stem } from "../export/download.js";
import { context2d } from "../views/canvas.js";
import { part } from "./parts.js";

const FRAME_MS = 1000 / 30;
const BITS_A_PIXEL_A_SECOND = 12;
const [LEAST_LONG_SIDE, MOST_LONG_SIDE] = [640, 1920];
/** H.264 plays nearly everywhere. A browser that cannot encode it has WebM. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm"];

export class Recorder {
  #button;
  #canvas;
  #notices;
  /** @type {MediaRecorder | undefined} */
  #recording;

  /**
   * @param {HTMLElement} root
   * @param {import("./notices.js").Notices} notices
   * @param {() => string | undefined} name of the source on screen, if it has regions yet
   */
  constructor(root, notices, name) {
    this.#button = part(root, "record");
    this.#canvas = part(root, "canvas", HTMLCanvasElement);
    this.#notices = notices;
    this.#button.addEventListener("click", () => {
      const source = name();
      if (this.#recording) this.stop();
      else if (source) this.#start(stem({ name: source, tag: "regions" }));
    });
    addEventListener("beforeunload", (event) => this.#recording && event.preventDefault());
  }

  /** Save what has been recorded, if anything. */
  stop() {
    this.#recording?.stop();
  }

  /** @param {string} name the file's, without its suffix */
  #start(name) {
    const mimeType = TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
    if (!mimeType) return this.#notices.report({ message: "This browser cannot record video." });
    // The view's own canvas changes size with the frames, and a clip must not.
    const copy = Object.assign(document.createElement("canvas"), clipSize(this.#canvas));
    drawFitted(this.#canvas, copy);
    const videoBitsPerSecond = BITS_A_PIXEL_A_SECOND * copy.width * copy.height;
    const recording = new MediaRecorder(copy.captureStream(), { mimeType, videoBitsPerSecond });
    recording.start();
    const timer = setInterval(() => drawFitted(this.#canvas, copy), FRAME_MS);
    recording.addEventListener("dataavailable", ({ data }) => {
      const [type] = mimeType.split(";");
      if (data.size) save(new File([data], `${name}.${type.split("/")[1]}`, { type }));
      else this.#notices.report({ message: "Nothing was recorded. Try a longer clip." });
    });
    recording.addEventListener("stop", () => {
      clearInterval(timer);
      for (const track of recording.stream.getTracks()) track.stop();
      this.#show(undefined);
    });
    this.#show(recording);
    this.#notices.announce("Recording this view, without sound. Press again to save it.");
  }

  /** @param {MediaRecorder | undefined} recording */
  #show(recording) {
    this.#recording = recording;
    this.#button.toggleAttribute("data-recording", Boolean(recording));
    this.#button.title = recording ? "Stop and save the clip" : "Record";
    this.#button.setAttribute("aria-label", this.#button.title);
    this.#notices.announce("");
  }
}

/**
 * Encoders need even sides.
 * @param {HTMLCanvasElement} canvas
 */
function clipSize({ width, height }) {
  const long = Math.max(width, height);
  const scale = Math.min(Math.max(long, LEAST_LONG_SIDE), MOST_LONG_SIDE) / long;
  const [across, down] = [width, height].map((side) => 2 * Math.ceil((side * scale) / 2));
  return { width: across, height: down };
}

/**
 * A phone may be turned while it records, so the view is centred on black.
 * @param {HTMLCanvasElement} source
 * @param {HTMLCanvasElement} target
 */
function drawFitted(source, target) {
  const context = context2d(target);
  const scale = Math.min(target.width / source.width, target.height / source.height);
  const [width, height] = [source.width * scale, source.height * scale];
  context.fillRect(0, 0, target.width, target.height);
  context.drawImage(
    source,
    (target.width - width) / 2,
    (target.height - height) / 2,
    width,
    height,
  );
}
