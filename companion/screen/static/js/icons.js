import { h } from "./ui.js";

const PATHS = {
  close: "M6 6l12 12M18 6L6 18",
  tick: "M4 13l5 5L20 6",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  undo: "M8 5L3 10l5 5M3 10h11a5 5 0 010 10h-3",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  more: "M4 6h16M4 12h16M4 18h16",
  up: "M12 19V5M6 11l6-6 6 6",
  erase: "M9 5h12v14H9l-7-7zM12 9l5 6M17 9l-5 6",
  speaker: "M3 9h4l5-4v14l-5-4H3zM16 9a4 4 0 010 6M19 6a8 8 0 010 12",
  microphone: "M9 6a3 3 0 016 0v5a3 3 0 01-6 0zM5 11a7 7 0 0014 0M12 18v3",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM9 13a3 3 0 106 0 3 3 0 10-6 0",
  cup: "M7 4h10v6a5 5 0 01-10 0zM7 6H3v1a4 4 0 004 4M17 6h4v1a4 4 0 01-4 4M12 15v5M8 20h8",
};

export const drawing = (d) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d }));

export const icon = (name) => drawing(PATHS[name]);
