import { arrangeSheets } from "../export/handout.js";
import { markLocalLinks, pageIds, printOnly } from "../export/paper.js";
import { standalonePages, styleSheets } from "../export/standalone.js";

Object.assign(globalThis, {
  ldk: { arrangeSheets, markLocalLinks, pageIds, printOnly, standalonePages, styleSheets },
});
