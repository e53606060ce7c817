/** Choosing the source: camera, sample, or a file by picker, drop or paste. */
import { Camera } from "../sources/camera.js";
import { openPhoto, openSample, Still } from "../sources/still.js";
import { openClip, VideoFile } from "../sources/video-file.js";
import { VideoSource } from "../sources/video-source.js";
import { UserError } from "../user-error.js";
import { part, setText } from "./parts.js";

/** @typedef {import("./loop.js").Source} Source */

/** Videos to which some systems give no media type. */
const UNTYPED_VIDEO = /\.(mkv|mov|m4v)$/i;
const UNEXPECTED = "This browser could not open that.";

export class SourcePicker {
  /** @type {Source | null} */
  source = null;
  /** Bytes that photos have taken to reach the server and come back. */
  bytes = 0;
  /** @type {Still | null} what a stopped camera gives way to */
  #lastStill = null;
  #opening = new AbortController();
  #cameraWanted = false;
  /** Open the latest choice again. */
  retry = () => {};
  #root;
  #samples;
  #hooks;

  /**
   * @param {HTMLElement} root
   * @param {object} hooks
   * @param {(source: Source) => void} hooks.onSource
   * @param {() => number} hooks.cameraPixels
   * @param {import("./notices.js").Notices} hooks.notices
   */
  constructor(root, hooks) {
    this.#root = root;
    this.#hooks = hooks;
    this.#samples = [...part(root, "samples").querySelectorAll("button")];
    for (const button of this.#samples) {
      button.addEventListener("click", () => this.showSample(button.value));
    }
    part(root, "camera").addEventListener("click", () => {
      if (this.#cameraWanted) this.stopCamera();
      else this.startCamera();
    });
    part(root, "open").addEventListener("click", () => part(root, "open-file").click());
    for (const name of ["open-file", "take-photo"]) {
      const input = part(root, name, HTMLInputElement);
      input.addEventListener("change", () => {
        if (input.files?.[0]) this.openFile(input.files[0]);
        input.value = ""; // Or choosing the same file again would be no change.
      });
    }
    this.#acceptDropsAndPastes();
  }

  /** @param {string | null} id the first picture stands in for an unknown one */
  showSample(id) {
    const [firstPicture] = this.#samples.filter(({ dataset }) => !("clip" in dataset));
    const { value, title, dataset } =
      this.#samples.find(({ value }) => value === id) ?? firstPicture;
    return "clip" in dataset
      ? this.#open("Fetching the video…", (signal) => openClip(value, signal))
      : this.#open("Fetching the picture…", (signal) => openSample(value, title, signal));
  }

  /** @param {File} file */
  openFile(file) {
    const maxBytes = Number(this.#root.dataset.uploadBytes);
    return this.#open(`Opening ${file.name}…`, async (signal) => {
      if (file.type.startsWith("video/") || UNTYPED_VIDEO.test(file.name))
        return VideoFile.open(file);
      const still = await openPhoto(file, maxBytes, signal);
      this.bytes += file.size + still.file.byteLength;
      return still;
    });
  }

  /** @param {import("../sources/camera.js").CameraChoice} [choice] */
  startCamera(choice = {}) {
    const opened = this.#open(
      "Waiting for the camera. Your browser may be asking you.",
      async () => {
        // A phone cannot open one camera while another is on.
        if (this.source instanceof Camera) this.source.close();
        return Camera.open(choice, this.#hooks.cameraPixels());
      },
    );
    this.#wantCamera(true);
    return opened;
  }

  stopCamera() {
    this.#opening.abort();
    this.#hooks.notices.setActivity("");
    this.#wantCamera(false);
    if (!this.source || this.source instanceof Camera) this.#returnToStill();
  }

  #returnToStill() {
    if (this.source instanceof VideoSource) this.source.close();
    if (this.#lastStill) this.#use(this.#lastStill);
    else this.showSample(null);
  }

  /**
   * The latest choice wins, and the picture on show stays until another is ready.
   * @param {string} activity
   * @param {(signal: AbortSignal) => Promise<Source>} open
   */
  async #open(activity, open) {
    const { notices } = this.#hooks;
    this.#opening.abort();
    this.#opening = new AbortController();
    const { signal } = this.#opening;
    this.retry = () => this.#open(activity, open);
    notices.dismiss();
    notices.setActivity(activity);
    try {
      const source = await open(signal);
      if (!signal.aborted) this.#use(source);
      else if (!(source instanceof Still)) source.close();
    } catch (error) {
      if (signal.aborted) return;
      const cameraOn = this.source instanceof Camera && this.source.track.readyState === "live";
      if (this.#cameraWanted && !cameraOn) this.stopCamera();
      notices.report(error instanceof UserError ? error : { message: UNEXPECTED });
      if (!(error instanceof UserError)) throw error;
    } finally {
      if (!signal.aborted) notices.setActivity("");
    }
  }

  /** @param {Source} source */
  #use(source) {
    if (!(this.source instanceof Still)) this.source?.close();
    this.source = source;
    if (source instanceof Still) this.#lastStill = source;
    if (source instanceof VideoSource) {
      source.onLost = (error) => {
        this.#wantCamera(false);
        this.#returnToStill();
        this.#hooks.notices.report(error);
      };
    }
    this.#wantCamera(source instanceof Camera);
    for (const button of this.#samples) {
      button.ariaPressed = String("sample" in source && source.sample === button.value);
    }
    this.#hooks.onSource(source);
  }

  /** @param {boolean} wanted */
  #wantCamera(wanted) {
    this.#cameraWanted = wanted;
    setText(part(this.#root, "camera"), wanted ? "Stop camera" : "Start camera");
  }

  /** Anywhere on the page, unless something else there has taken the file. */
  #acceptDropsAndPastes() {
    const { classList } = this.#root;
    /** @type {(event: Event, data: DataTransfer | null) => void} */
    const take = (event, data) => {
      classList.remove("dragging");
      if (event.defaultPrevented || !data?.files.length) return;
      event.preventDefault();
      this.openFile(data.files[0]);
      this.#root.scrollIntoView({ block: "nearest" });
    };
    window.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      classList.add("dragging");
    });
    window.addEventListener("dragleave", () => classList.remove("dragging"));
    window.addEventListener("drop", (event) => take(event, event.dataTransfer));
    window.addEventListener("paste", (event) => take(event, event.clipboardData));
  }
}
