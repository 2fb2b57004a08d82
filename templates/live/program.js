/** Evaluates a figure's joins. It needs no DOM, so the build checks this very code against Python. */

import { elementwise, operation } from "./elementwise.js";
import { concatenate, LIST_JOINS } from "./lists.js";
import { element, path } from "./scene.js";
import { unpackTable } from "./tables.js";

/**
 * @typedef {import("./elementwise.js").List} List
 * @typedef {[name: string, setting: any, ...distancesToInputs: number[]]} Join
 * @typedef {(setting: any, lists: List[], inputs: List[]) => List} Compute
 * @typedef {{version: number, blobs: string[], tables: any[], joins: any, routines: any, advances: Record<string, number>[]}} Document
 */

/**
 * @typedef {object} Step A join, ready to run.
 * @property {string} name
 * @property {Compute} compute
 * @property {any} setting
 * @property {number} controls One bit for each control that it depends on.
 * @property {number[] | false} choices For a `choose`: only the chosen one is computed.
 * @property {number[]} sources
 * @property {number[]} order The joins that it needs, inputs first, once it has been asked for.
 */

/**
 * Returns a maker of drawing functions, one for each placement.
 * @param {Document} source @param {Uint8Array[]} blobs @param {import("./tables.js").Decode} decode
 * @param {(name: string, result: List) => List} [adjust] lets the build's check disturb inexact results
 */
export function load(source, blobs, decode, adjust) {
  const [joins, routines, ...tables] = [source.joins, source.routines, ...source.tables].map((table) =>
    unpackTable(table, blobs, decode),
  );

  /** @type {Record<string, Compute>} */
  const computes = {
    const: (items) => (items.length > 1 && !items.buffer ? concatenate([items]) : items),
    table: (place) => computes.const(tables[place], [], []),
    input: (place, _, inputs) => inputs[place],
    cat: (_, lists) => concatenate(lists),
    all: (_, lists) => lists,
    width: (bold, [texts]) =>
      concatenate(
        texts.map((/** @type {string} */ text) => [
          [...text].reduce((total, character) => total + source.advances[bold][character], 0),
        ]),
      ),
    // A routine gives whether to go on, then its next inputs. Its first input is its result.
    repeat(place, state) {
      let more = [1];
      while (more.some(Boolean)) [more, ...state] = evaluate(linkedRoutines[place], [], state);
      return state[0];
    },
    path,
    element,
    ...LIST_JOINS,
  };

  /** Looks each join up once, and not on every move. @param {Join[]} list */
  function link(list) {
    /** @type {Step[]} */
    const steps = [];
    for (const [name, setting, ...distances] of list) {
      const sources = distances.map((far) => steps.length - far);
      steps.push({
        name,
        compute: computes[name] ?? elementwise,
        setting: computes[name] ? setting : operation(name),
        controls: sources.reduce((mask, i) => mask | steps[i].controls, name === "input" ? 1 << setting : 0),
        choices: name === "choose" && sources.splice(1),
        sources,
        order: [],
      });
    }
    return steps;
  }

  /** @param {Step[]} steps @param {List[]} values @param {List[]} inputs @returns {List} */
  function evaluate(steps, values, inputs, wanted = steps.length - 1) {
    const { order } = steps[wanted];
    if (!order.length) {
      const needed = new Set([wanted]);
      for (const place of needed) for (const input of steps[place].sources) needed.add(input);
      for (let place = 0; place <= wanted; place++) if (needed.has(place)) order.push(place);
    }
    for (const place of order) {
      if (values[place]) continue;
      const { name, compute, setting, choices, sources } = steps[place];
      const lists = sources.map((input) => values[input]);
      const result = choices
        ? evaluate(steps, values, inputs, choices[lists[0][0]])
        : compute(setting, lists, inputs);
      values[place] = adjust ? adjust(name, result) : result;
    }
    return values[wanted];
  }

  const linkedRoutines = /** @type {Join[][]} */ (routines).map(link);
  const steps = link(joins);
  return () => {
    /** @type {List[]} */
    let values = [];
    /** @type {number[]} */
    let before = [];
    /** @param {number[]} state @returns {import("./scene.js").Tree} */
    return (state) => {
      const moved = state.reduce((mask, stop, i) => mask | (+(stop !== before[i]) << i), 0);
      before = state;
      values = steps.map((step, place) => !(step.controls & moved) && values[place]);
      return evaluate(
        steps,
        values,
        state.map((stop) => [stop]),
      )[0];
    };
  };
}
