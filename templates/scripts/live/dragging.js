/** What a placed figure does for its handles: it holds its axes, and tells where they would be at other states. */

import { Handles } from "./handles.js";

/**
 * @typedef {import("./program.js").Held} Held
 * @typedef {import("./program.js").Join} Join
 * @typedef {import("./scene.js").Tree} Tree
 */

/** @param {Join} join */
const drawsHandle = ([name, setting]) => name === "element" && setting[1].includes("data-drag");

/**
 * Joins that give a flat list of one chart's handles, and so compute nothing else of the picture.
 * @param {Join[]} joins @param {string} part @param {Held} held @returns {Join[]}
 */
function handlesOnly(joins, part, held) {
  /** @type {boolean[]} */
  const leadsToHandle = [];
  const pruned = joins.map(
    /** @returns {Join} */ (join, place) => {
      const [name, setting, ...distances] = join;
      const leading = distances.filter((distance) => leadsToHandle[place - distance]);
      leadsToHandle[place] = drawsHandle(join) || leading.length > 0;
      if (name === "hold" && held[setting]) return ["const", held[setting]];
      if (name === "element" && setting[0] === "parts") {
        const toContent = distances[1];
        const [, , ...toParts] = joins[place - toContent];
        return ["cat", null, toContent + toParts[setting[1].indexOf(part)]];
      }
      if (drawsHandle(join) || name === "choose") return join;
      return leading.length || name === "element" ? ["cat", null, ...leading] : join;
    },
  );
  return [...pruned, ["all", null, 1]];
}

export class Dragging {
  /** Undefined between drags. @type {Held | undefined} */
  held;

  /**
   * @param {ReturnType<typeof import("./program.js").load>} program
   * @param {import("./controls.js").Control[]} controls @param {() => void} redraw
   */
  constructor(program, controls, redraw) {
    this.program = program;
    this.controls = controls;
    this.redraw = redraw;
  }

  /** @param {Element} element @param {(tree: Tree) => void} write @returns {(tree: Tree) => void} */
  withHandles(element, write) {
    if (!(element instanceof SVGSVGElement && this.program.joins.some(drawsHandle))) return write;
    const handles = new Handles(element, this);
    return (tree) => handles.redraw(() => write(tree));
  }

  /** @param {string} part */
  hold(part) {
    this.held = {};
    this.redraw();
    const draw = this.program.makeDraw(handlesOnly(this.program.joins, part, this.held));
    return (/** @type {number[]} */ state) =>
      Array.from(/** @type {any[]} */ (draw(state, this.held)), (/** @type {Tree} */ [, names, values]) => {
        return (/** @type {string} */ name) => values[names.indexOf(name)];
      });
  }

  release() {
    this.held = undefined;
    this.redraw();
  }
}
