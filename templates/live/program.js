/** Evaluates a figure's joins. It needs no DOM, so the build checks this very code against Python. */

import { elementwise, operation } from "./elementwise.js";
import { concatenate, LIST_JOINS } from "./lists.js";
import { element, path } from "./scene.js";
import { unpackTable } from "./tables.js";

/**
 * @typedef {import("./elementwise.js").List} List
 * @typedef {[name: string, setting: any, ...distancesToInputs: number[]]} Join
 * @typedef {{version: number, blobs: string[], tables: any[], joins: any, routines: any, advances: Record<string, number>[]}} Document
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

  /** @param {string} name @param {any} setting @param {List[]} lists @param {List[]} inputs @returns {List} */
  function compute(name, setting, lists, inputs) {
    switch (name) {
      case "const":
      case "table": {
        const items = setting.map ? setting : tables[setting];
        return items.length > 1 && !items.buffer ? concatenate([items]) : items;
      }
      case "input":
        return inputs[setting];
      case "cat":
        return concatenate(lists);
      case "path":
        return path(setting, lists);
      case "element":
        return element(setting, lists);
      case "width":
        return concatenate(
          lists[0].map((/** @type {string} */ text) => [
            [...text].reduce((total, character) => total + source.advances[setting][character], 0),
          ]),
        );
      case "all":
        return lists;
      case "repeat": {
        // A routine gives whether to go on, then its next inputs. Its first input is its result.
        let [more, state] = [[1], lists];
        while (more.some(Boolean)) [more, ...state] = evaluate(routines[setting], [], state);
        return state[0];
      }
      default:
        return LIST_JOINS[name]?.(setting, ...lists) ?? elementwise(operation(name), lists);
    }
  }

  /** The last join's value. A stack, since a stepped ODE is too deep to recurse. @param {Join[]} steps @param {List[]} values @param {List[]} inputs */
  function evaluate(steps, values, inputs) {
    const waiting = [steps.length - 1];
    while (waiting.length) {
      const depth = waiting.length;
      const here = waiting[depth - 1];
      const step = steps[here];
      const need = (/** @type {number} */ place) => {
        const input = here - step[place];
        if (!values[input]) waiting.push(input);
        return values[input];
      };
      if (values[here]) waiting.pop();
      else if (step[0] === "choose") {
        const choice = need(2);
        values[here] = choice && need(3 + choice[0]);
      } else {
        const lists = [];
        for (let place = 2; place < step.length; place++) lists.push(need(place));
        if (waiting.length > depth) continue;
        const result = compute(step[0], step[1], lists, inputs);
        values[here] = adjust ? adjust(step[0], result) : result;
      }
    }
    return values[steps.length - 1];
  }

  /** One bit for each control that a join depends on. @type {number[]} */
  const masks = [];
  /** @type {Join[]} */ (joins).forEach(([name, setting, ...distances], here) => {
    masks[here] = distances.reduce(
      (mask, far) => mask | masks[here - far],
      name === "input" ? 1 << setting : 0,
    );
  });

  return () => {
    /** @type {List[]} */
    const values = masks.map(() => 0);
    /** @type {number[]} */
    let before = [];
    /** @param {number[]} state @returns {import("./scene.js").Tree} */
    return (state) => {
      const moved = state.reduce((mask, stop, i) => mask | (+(stop !== before[i]) << i), 0);
      before = state;
      for (let i = 0; i < masks.length; i++) if (masks[i] & moved) values[i] = 0;
      return evaluate(
        joins,
        values,
        state.map((stop) => [stop]),
      )[0];
    };
  };
}
