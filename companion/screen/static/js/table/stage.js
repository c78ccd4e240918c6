// The middle of the screen. Each game brings the script that draws its own kinds of scene.

import scenes from "/games.js";
import { h } from "../dom.js";

const headline = (scene) => h("h2", scene.headline);

export const stage = (scene, context) => h(".scene", (scenes[scene.kind] ?? headline)(scene, context));
