import { siteUrl } from "../site.js";
import { connectionError, responseError } from "../transport/requests.js";
import { UserError } from "../user-error.js";
import { context2d } from "../views/canvas.js";
import { VideoSource } from "./video-source.js";

/** Shorter than a frame at 60 frames a second. */
const PROBE_SECONDS = 1 / 64;
const PROBE_SIDE = 256;
/** Some browsers report a seek before they present its frame, and not every seek presents one. */
const PRESENT_MS = 80;
const UNPLAYABLE = "This browser cannot play that video. MP4 (H.264) and WebM usually work.";
const UNREADABLE =
  "The rest of the video could not be read. It may be damaged, or have been moved.";

/**
 * The bundled clip, in a format that this browser plays.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function openClip(id, signal) {
  const playsMp4 = document.createElement("video").canPlayType('video/mp4; codecs="avc1.4D401E"');
  const name = `${id}.${playsMp4 ? "mp4" : "webm"}`;
  const lost = () => Promise.reject(connectionError());
  const response = await fetch(siteUrl(`static/samples/${name}`), { signal }).catch(lost);
  if (!response.ok) throw await responseError(response);
  const blob = await response.blob().catch(lost);
  return Object.assign(await VideoFile.open(new File([blob], name, { type: blob.type })), {
    sample: id,
  });
}

/** A video that the browser plays. The file stays on this device; only its frames are sent. */
export class VideoFile extends VideoSource {
  /** @type {string | undefined} its id, if it is the bundled clip */
  sample;
  #stepping = Promise.resolve();
  #searching = false;

  /** @param {File} file */
  static async open(file) {
    const source = new VideoFile(file.name);
    const { video } = source;
    video.src = URL.createObjectURL(file);
    video.preload = "auto";
    video.load(); // iOS loads no frame unasked, and refuses to play while it is saving power.
    source.resume();
    await source.#event("loadeddata");
    if (!source.hasFrame) {
      source.close();
      throw new UserError(UNPLAYABLE);
    }
    // A recording made in a browser does not know its length until it has been read to its end.
    if (video.duration === Infinity) {
      source.pause();
      await source.#seek(Number.MAX_SAFE_INTEGER);
      await source.#seek(0);
      source.resume();
    }
    video.loop = true;
    video.onerror = () => source.onLost(new UserError(UNREADABLE, "open-file"));
    return source;
  }

  /** The frames that a step passes through are not for showing. */
  get hasFrame() {
    return super.hasFrame && !this.#searching;
  }

  /**
   * Pause, and show the next or the previous frame. Quick presses take their turns.
   * @param {1 | -1} direction
   */
  step(direction) {
    this.pause();
    this.#stepping = this.#stepping.then(async () => {
      if (this.video.seeking) await this.#event("seeked");
      if (!this.hasFrame) return;
      this.#searching = true;
      await this.#seekNearestChange(direction);
      this.#searching = false;
      this.onFrame();
    });
  }

  /**
   * Frames need not be evenly spaced, and after a seek Firefox gives the time asked for in place of
   * the frame's own. So this searches by the pixels: in growing strides, and then by bisection.
   * @param {1 | -1} direction
   */
  async #seekNearestChange(direction) {
    const { currentTime: start, duration } = this.video;
    const room = direction > 0 ? duration - start - PROBE_SECONDS / 4 : start;
    const shown = this.#pixels();
    /** @param {number} offset */
    const differsAt = async (offset) => {
      await this.#seek(start + direction * offset);
      return this.#pixels().some((word, at) => word !== shown[at]);
    };
    let [same, changed] = [0, Infinity];
    while (changed - same > 1.01 * PROBE_SECONDS && same < room) {
      const further = Math.min(same + Math.max(PROBE_SECONDS, same / 2), room);
      const offset = changed === Infinity ? further : (same + changed) / 2;
      if (await differsAt(offset)) changed = offset;
      else same = offset;
      if (!this.paused) return;
    }
    await this.#seek(changed === Infinity ? start : start + direction * changed);
  }

  #pixels() {
    const size = /** @type {const} */ ([PROBE_SIDE, PROBE_SIDE]);
    const context = context2d(new OffscreenCanvas(...size), { willReadFrequently: true });
    context.drawImage(this.video, 0, 0, ...size);
    return new Uint32Array(context.getImageData(0, 0, ...size).data.buffer);
  }

  /** @param {number} seconds */
  async #seek(seconds) {
    const { seekable, currentTime } = this.video;
    if (!seekable.length || Math.abs(seconds - currentTime) < 1e-4) return; // No event would come.
    const presented = new Promise((done) => this.video.requestVideoFrameCallback(done));
    this.video.currentTime = seconds;
    await this.#event("seeked");
    await Promise.race([presented, new Promise((done) => setTimeout(done, PRESENT_MS))]);
  }

  /** @param {string} type waited for, unless an error comes first */
  async #event(type) {
    const heard = new AbortController();
    await new Promise((done) => {
      for (const each of [type, "error"]) {
        this.video.addEventListener(each, done, { signal: heard.signal });
      }
    });
    heard.abort();
  }

  close() {
    super.close();
    URL.revokeObjectURL(this.video.src);
    this.video.removeAttribute("src");
    this.video.load();
  }
}
