/** The bar over a moving picture: pause, step and scrub, and the choice of camera. */
import { Camera } from "../sources/camera.js";
import { VideoFile } from "../sources/video-file.js";
import { VideoSource } from "../sources/video-source.js";
import { part } from "./parts.js";

export class Playback {
  /** @type {VideoSource | null} */
  #source = null;
  #root;
  #position;
  #devices;

  /**
   * @param {HTMLElement} root
   * @param {(choice: import("../sources/camera.js").CameraChoice) => void} onCameraChoice
   */
  constructor(root, onCameraChoice) {
    this.#root = root;
    this.#position = part(root, "position", HTMLInputElement);
    this.#devices = part(root, "devices", HTMLSelectElement);
    part(root, "pause").addEventListener("click", () => {
      if (this.#source?.paused) this.#source.resume();
      else this.#source?.pause();
    });
    part(root, "back").addEventListener("click", () => this.#file?.step(-1));
    part(root, "forward").addEventListener("click", () => this.#file?.step(1));
    this.#position.addEventListener("input", () => {
      if (this.#file) this.#file.video.currentTime = this.#position.valueAsNumber;
    });
    this.#position.addEventListener("pointerdown", () => this.#holdWhileScrubbing());
    this.#devices.addEventListener("change", () =>
      onCameraChoice({ deviceId: this.#devices.value }),
    );
    part(root, "flip").addEventListener("click", () =>
      onCameraChoice({ facingMode: this.#source?.mirrored ? "environment" : "user" }),
    );
    navigator.mediaDevices?.addEventListener("devicechange", () => this.#listCameras());
  }

  get #file() {
    return this.#source instanceof VideoFile ? this.#source : null;
  }

  /** @param {import("./loop.js").Source} source */
  attach(source) {
    this.#source = source instanceof VideoSource ? source : null;
    this.#root.toggleAttribute("data-video", Boolean(this.#source));
    part(this.#root, "playback").hidden = !this.#source;
    if (!this.#source) return;
    for (const name of ["back", "forward", "position"]) part(this.#root, name).hidden = !this.#file;
    this.#devices.hidden = part(this.#root, "flip").hidden = true;
    const { video } = this.#source;
    part(this.#root, "stage").prepend(video);
    video.onplay = video.onpause = () => this.#showState();
    video.ontimeupdate = this.#file && (() => this.#showState());
    this.#showState();
    this.#listCameras();
  }

  #holdWhileScrubbing() {
    const file = this.#file;
    if (!file || file.paused) return;
    file.pause();
    const held = new AbortController();
    const release = () => {
      held.abort();
      if (file === this.#source) file.resume();
    };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, release, { signal: held.signal });
    }
  }

  #showState() {
    if (!this.#source) return;
    const { paused, video } = this.#source;
    const button = part(this.#root, "pause");
    button.ariaLabel = button.title = paused ? "Play" : "Pause";
    button.classList.toggle("paused", paused);
    if (Number.isFinite(video.duration)) this.#position.max = String(video.duration);
    this.#position.valueAsNumber = video.currentTime;
    this.#position.ariaValueText = `${video.currentTime.toFixed(1)} seconds`;
  }

  async #listCameras() {
    const camera = this.#source;
    if (!(camera instanceof Camera)) return;
    const devices = await Camera.devices();
    if (camera !== this.#source) return;
    this.#devices.replaceChildren(
      ...devices.map(({ label, deviceId }, index) => {
        const chosen = deviceId === camera.deviceId;
        return new Option(label || `Camera ${index + 1}`, deviceId, chosen, chosen);
      }),
    );
    this.#devices.hidden = devices.length < 2;
    part(this.#root, "flip").hidden = devices.length < 2 || !camera.facingMode;
  }
}
