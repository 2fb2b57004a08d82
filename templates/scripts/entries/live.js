/** The swap script alone, for a figure in a notebook. */

import { mount } from "../live/mount.js";
import { Panel } from "../live/panel.js";

const panel = new Panel(document.forms[0]);
for (const svg of document.querySelectorAll("svg")) if (svg.dataset.tables) mount(svg, panel);
