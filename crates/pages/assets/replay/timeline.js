// The state of a fight at any step. The types are those that `src/replay/data.rs` writes.
import { say } from "./words.js";

/**
 * @typedef {object} ReplayData
 * @property {string[]} sides
 * @property {string[]} colours Each side's colour, as CSS.
 * @property {Member[]} units Every unit that will take part, by id.
 * @property {Record<string, string>} caps For each stat with a bar, the stat that fills it.
 * @property {string[]} quiet The stats that a card lists only when the reader asks for all.
 * @property {Step[]} steps The first sets the field.
 *
 * @typedef {{ name: string, side: number }} Member
 *
 * @typedef {object} Step
 * @property {string} kind
 * @property {string} text
 * @property {number} round
 * @property {number} [actor]
 * @property {number} [target]
 * @property {{ figure: string, critical?: boolean, working: [string, string][] }} [hit]
 * @property {Change[]} [changes]
 *
 * @typedef {"life" | "stat" | "status" | "skill"} Group
 * @typedef {[unit: number | null, group: Group, name: string, value: string | null]} Change
 * @typedef {Record<Group, Map<string, string>>} UnitState
 */

/** @returns {UnitState} */
function blankState() {
  return { life: new Map(), stat: new Map(), status: new Map(), skill: new Map() };
}

/**
 * An exact figure, such as `7/2`, as a float for drawing. Text always shows the exact figure.
 * @param {string | undefined} figure
 */
export function approximate(figure) {
  const [top, bottom = "1"] = (figure ?? "0").split("/");
  const value = Number(top) / Number(bottom);
  return Number.isNaN(value) ? 0 : Math.max(-1e300, Math.min(1e300, value));
}

/**
 * How a step's figure of damage or healing is shown, in the log and on a card.
 * @param {Step} step
 * @returns {[className: string, text: string]}
 */
export function figureOf({ kind, hit }) {
  return hit?.critical
    ? ["figure critical", say("player-critical", { figure: hit.figure })]
    : [`figure ${kind}`, hit?.figure ?? ""];
}

/** @param {UnitState} state */
export function isWaiting(state) {
  return state.life.get("state") === "waiting";
}

/** @param {UnitState} state */
export function hasLeft(state) {
  return state.life.get("state") === "gone";
}

/** @param {UnitState} state */
export function isAlive(state) {
  return state.life.get("state") === "standing" || isWaiting(state);
}

export class Timeline {
  /** The last step that has been applied. */
  position = -1;
  /** The fight's own variables. */
  fight = blankState();
  /** @type {Change[][]} For each step applied, the changes that take it back. */
  #undo = [];

  /** @param {ReplayData} data */
  constructor(data) {
    this.steps = data.steps;
    this.states = data.units.map(blankState);
    this.seek(0);
  }

  get last() {
    return this.steps.length - 1;
  }

  get step() {
    return this.steps[this.position];
  }

  /** @param {number} position */
  seek(position) {
    const goal = Math.max(0, Math.min(this.last, position));
    while (this.position < goal) this.#undo.push(this.#apply(this.steps[++this.position].changes ?? []));
    for (; this.position > goal; this.position--) this.#apply(this.#undo.pop() ?? []);
  }

  /**
   * @param {Change[]} changes
   * @returns {Change[]} What takes them back.
   */
  #apply(changes) {
    const inverse = changes.map(([unit, group, name, value]) => {
      const entries = (unit === null ? this.fight : this.states[unit])[group];
      const before = entries.get(name) ?? null;
      if (value === null) entries.delete(name);
      else entries.set(name, value);
      return /** @type {Change} */ ([unit, group, name, before]);
    });
    return inverse.reverse();
  }
}
