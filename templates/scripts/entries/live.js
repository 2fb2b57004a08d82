/** The swap script alone, for a figure in a notebook. */

import { mount } from "../live/mount.js";
import { Panel } from "../live/panel.js";

mount(document, new Panel(document.forms[0]));
