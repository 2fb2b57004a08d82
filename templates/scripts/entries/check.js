import { checkDeck } from "../check/walk.js";

Object.assign(globalThis, { ldk: { checkDeck } });
