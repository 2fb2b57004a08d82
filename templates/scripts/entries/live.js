/** The swap script alone, for a figure in a notebook. */

import { wireControls } from "../live/controls.js";
import { mount } from "../live/mount.js";

document.querySelectorAll("form").forEach(wireControls);
for (const svg of document.querySelectorAll("svg")) if (svg.dataset.tables) mount(svg);
