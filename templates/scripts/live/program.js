/** Evaluates a figure's joins. It needs no DOM, so the build checks this very code against Python. */

import { elementwise } from "./elementwise.js";
import { LIST_JOINS } from "./lists.js";
import { SCENE_JOINS } from "./scene.js";
import { concatenate, isNumbers, numbers, tabulate } from "./storage.js";
import { unpackTable } from "./tables.js";

/**
 * @typedef {import("./storage.js").List} List
 * @typedef {[name: string, setting: any, ...distancesToInputs: number[]]} Join
 * @typedef {(setting: any, lists: List[], spare: List, inputs: List[]) => List} Compute
 * @typedef {{version: number, blobs: string[], tables: any[], joins: any, routines: any, advances: Record<string, number>[]}} Document
 */

/**
 * @typedef {object} Step A join, ready to run.
 * @property {string} name
 * @property {Compute} compute
 * @property {any} setting
 * @property {number} controlBits One bit for each control that it depends on.
 * @property {Step[] | null} choices For a `choose`: only the chosen one is computed.
 * @property {Step[]} sources
 * @property {List[]} lists Room for the outputs of its sources.
 * @property {Step[] | null} needs The joins behind it, inputs first, once it has been asked for.
 * @property {boolean} stale
 * @property {List} output
 */

/** @typedef {Record<string, List>} Held For one drag: the first value that each `hold` join had in it. */

const ALL_MOVED = ~0;
/** A drag has begun or ended. */
const HOLD_BIT = 1 << 31;

/** Past 32 controls some share a bit, which only costs work. @param {number} control */
const bitOf = (control) => 1 << control;

/** @param {any} items */
const asList = (items) => (isNumbers(items) ? items : concatenate([items]));

/**
 * Returns the joins, and a maker of drawing functions from them, one for each placement.
 * @param {Document} source @param {Uint8Array[]} blobs @param {import("./tables.js").Decode} decode
 * @param {(name: string, result: List) => List} [adjust] lets the build's check disturb inexact results
 */
export function load(source, blobs, decode, adjust) {
  const [joins, routines, ...tables] = [source.joins, source.routines, ...source.tables].map((table) =>
    unpackTable(table, blobs, decode),
  );

  /** @type {Record<string, Compute>} */
  const computes = {
    const: asList,
    table: (place) => asList(tables[place]),
    input: (place, _, __, inputs) => inputs[place],
    all: (_, lists) => lists,
    hold(name, [list], _, inputs) {
      const held = inputs.at(-1) ?? {};
      held[name] ??= list.slice();
      return held[name];
    },
    width: (bold, [texts], spare) =>
      tabulate(spare, texts.length, (i) =>
        [...texts[i]].reduce((total, character) => total + source.advances[bold][character], 0),
      ),
    // A routine gives whether to go on, then its next inputs. Its first input is its result.
    repeat(place, state) {
      let more = [1];
      while (more.some(Boolean)) {
        // Copied, since the routine's next run writes over them.
        [more, ...state] = linkedRoutines[place](state, ALL_MOVED).map((/** @type {List} */ list) =>
          list.slice(),
        );
      }
      return state[0];
    },
    // A routine gives its next first input, and its second counts the rounds. Each `every`th result is kept.
    iterate(place, [start, [kept], every, ...fixed], spare) {
      const out = numbers(spare, (kept + 1) * start.length);
      const state = start.slice();
      const round = new Float64Array(1);
      const inputs = [state, round, every, ...fixed];
      out.set(start);
      for (let row = 1; row <= kept; row++) {
        for (; round[0] < row * every[0]; round[0]++)
          state.set(linkedRoutines[place](inputs, round[0] ? bitOf(0) | bitOf(1) : ALL_MOVED));
        out.set(state, row * state.length);
      }
      return out;
    },
    ...SCENE_JOINS,
    ...LIST_JOINS,
  };

  /**
   * Gives a function from the inputs, and a bit for each that has moved, to the last join's result.
   * @param {Join[]} list @returns {(inputs: List[], moved: number) => List}
   */
  function link(list) {
    /** @type {Step[]} */
    const steps = [];
    for (const [name, setting, ...distances] of list) {
      const inputs = distances.map((distance) => steps[steps.length - distance]);
      const ownBit = name === "input" ? bitOf(setting) : name === "hold" ? HOLD_BIT : 0;
      const controlBits = inputs.reduce((bits, step) => bits | step.controlBits, ownBit);
      const sources = name === "choose" ? inputs.slice(0, 1) : inputs;
      steps.push({
        name,
        compute: computes[name] ?? elementwise,
        setting: computes[name] ? setting : name,
        controlBits,
        choices: name === "choose" ? inputs.slice(1) : null,
        sources,
        lists: sources.map(() => null),
        needs: null,
        stale: true,
        output: null,
      });
    }

    /** @param {Step} wanted @param {List[]} inputs @returns {List} */
    function evaluate(wanted, inputs) {
      if (!wanted.needs) {
        const needed = new Set([wanted]);
        for (const step of needed) for (const input of step.sources) needed.add(input);
        wanted.needs = steps.filter((step) => needed.has(step));
      }
      for (const step of wanted.needs) {
        if (!step.stale) continue;
        const { sources, lists } = step;
        for (let i = 0; i < sources.length; i++) lists[i] = sources[i].output;
        const result = step.choices
          ? evaluate(step.choices[lists[0][0]], inputs)
          : step.compute(step.setting, lists, step.output, inputs);
        step.output = adjust ? adjust(step.name, result) : result;
        step.stale = false;
      }
      return wanted.output;
    }

    return (inputs, moved) => {
      for (const step of steps) if (step.controlBits & moved) step.stale = true;
      return evaluate(steps[steps.length - 1], inputs);
    };
  }

  const linkedRoutines = /** @type {Join[][]} */ (routines).map(link);
  /** @param {Join[]} list */
  function makeDraw(list = joins) {
    const run = link(list);
    /** @type {number[]} */
    let before = [];
    /** @type {Held | undefined} */
    let heldBefore;
    /** @param {number[]} state @param {Held} [held] @returns {import("./scene.js").Tree} */
    return (state, held) => {
      let moved = state.reduce((bits, stop, i) => (stop === before[i] ? bits : bits | bitOf(i)), 0);
      if (held !== heldBefore) moved |= HOLD_BIT;
      [before, heldBefore] = [state, held];
      return run([...state.map((stop) => asList([stop])), held], moved)[0];
    };
  }
  return { joins: /** @type {Join[]} */ (joins), makeDraw };
}
