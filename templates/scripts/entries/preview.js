import { follow } from "../preview/follow.js";

const { events = "", version = "" } = document.currentScript?.dataset ?? {};
follow(events, version);
