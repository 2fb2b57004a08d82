import { start } from "../player/start.js";

start();
