// Loads the page's language before any other script runs, so that a message can be a constant.

import { loadWords } from "./words.js";

loadWords().then(() => import("./main.js"));
