// Watches the page from outside: when each marked frame was taken, and when each sound is heard.
// Both are in seconds on the page's clock. See `_marked` in phone_game.py.

window.probe = { onsets: [], sounds: [] };
let due;

window.EventSource = class extends EventSource {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => (due = JSON.parse(data).at));
  }
};

const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  const { currentTime, outputLatency } = this.context;
  probe.sounds.push([due, performance.now() / 1000 + Math.max(0, when - currentTime) + outputLatency]);
  start.call(this, when);
};

const play = HTMLVideoElement.prototype.play;
HTMLVideoElement.prototype.play = function () {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const look = (_, { captureTime }) => {
    this.requestVideoFrameCallback(look);
    pen.drawImage(this, 6, 6, 4, 4, 0, 0, 1, 1);
    const frames = Math.round((pen.getImageData(0, 0, 1, 1).data[1] - 30) / 15) - 1;
    const onset = captureTime / 1000 - frames / 30;
    if (frames >= 0 && onset > (probe.onsets.at(-1) ?? -9) + 2) probe.onsets.push(onset);
  };
  this.requestVideoFrameCallback(look);
  return play.call(this);
};
