import { UserError } from "../user-error.js";
import { VideoSource } from "./video-source.js";

const USUAL_FRAME_SECONDS = 1 / 30;
/** Far enough past a frame's edge to survive rounding, and far less than any frame. */
const NUDGE_SECONDS = 0.002;

/** A video that the browser plays. The file stays on this device; only its frames are sent. */
export class VideoFile extends VideoSource {
  #stepping = Promise.resolve();

  /** @param {File} file */
  static async open(file) {
    const source = new VideoFile(file.name);
    const { video } = source;
    video.loop = true;
    video.src = URL.createObjectURL(file);
    await new Promise((resolve) => {
      video.onloadeddata = video.onerror = resolve;
    });
    if (source.hasFrame) return source;
    source.close();
    throw new UserError("This browser cannot play that video. MP4 (H.264) and WebM usually work.");
  }

  /**
   * Pause, and show the next or the previous frame. Quick presses take their turns.
   * @param {1 | -1} direction
   */
  step(direction) {
    this.pause();
    this.#stepping = this.#stepping.then(() => this.#stepOnce(direction));
  }

  /** @param {1 | -1} direction */
  async #stepOnce(direction) {
    const { video } = this;
    if (!this.hasFrame) return;
    const frame = new VideoFrame(video);
    const start = frame.timestamp / 1e6;
    const seconds = frame.duration ? frame.duration / 1e6 : USUAL_FRAME_SECONDS;
    frame.close();
    const target = direction > 0 ? start + seconds + NUDGE_SECONDS : start - NUDGE_SECONDS;
    if (target < 0 || target >= video.duration) return;
    video.currentTime = target;
    await new Promise((done) => video.addEventListener("seeked", done, { once: true }));
  }

  close() {
    super.close();
    URL.revokeObjectURL(this.video.src);
    this.video.removeAttribute("src");
    this.video.load();
  }
}
