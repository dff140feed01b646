import { guardComposition, guardFocus } from "./core/keyboard.js";
import { App } from "./shell/app.js";
import { h, render } from "./vendor/preact.js";

guardComposition();
guardFocus();
render(h(App, null), /** @type {HTMLElement} */ (document.getElementById("app")));
