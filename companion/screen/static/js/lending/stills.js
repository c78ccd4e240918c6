// A full-size photo, which the referee asks for when it meets a new card.

const WIDEST = 4096;
const LARGEST_BYTES = 12_000_000;
const WORTH_IT = 1.3; // times as wide as the video

export class Stills {
  possible = false;
  #link;
  #camera;
  #settings;
  #busy = false;

  constructor(link, stream) {
    this.#link = link;
    if ("ImageCapture" in window) this.#prepare(stream.getVideoTracks()[0]).catch(() => {}); // its video will do
  }

  async #prepare(track) {
    this.#camera = new ImageCapture(track);
    const { imageWidth, fillLightMode = [] } = await this.#camera.getPhotoCapabilities();
    const { width, height } = track.getSettings();
    this.#settings = { imageWidth: Math.min(WIDEST, imageWidth.max), ...(fillLightMode.includes("off") && { fillLightMode: "off" }) };
    this.possible = imageWidth.max > WORTH_IT * Math.max(width, height);
  }

  async send() {
    if (this.#busy) return;
    this.#busy = true;
    const photo = await this.#camera.takePhoto(this.#settings).catch(() => undefined);
    this.possible = photo?.size <= LARGEST_BYTES;
    await this.#link.send("still", {}, new Uint8Array(this.possible ? await photo.arrayBuffer() : []));
    this.#busy = false;
  }
}
