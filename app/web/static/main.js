import { guardComposition } from "./core/keyboard.js";
import { App } from "./shell/app.js";
import { h, render } from "./vendor/preact.js";

guardComposition();
render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
