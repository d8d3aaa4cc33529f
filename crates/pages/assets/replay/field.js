// The sides and their units, as they stand.
import { button, coloured, make, percent, reveal } from "../dom.js";
import { approximate, figureOf, hasLeft, isAlive, isWaiting } from "./timeline.js";
import { say } from "./words.js";
/** @import { ReplayData, UnitState, Step, Timeline } from "./timeline.js" */

/** A side with more units than this shows a page of them at a time, which follows the action. */
const UNITS_PER_PAGE = 6;

/** A side with more units than this needs the whole height of the window. */
const FEW_UNITS = 2;

/** A unit with more stats than this shows only those that change, until the reader asks for all. */
const FEW_STATS = 3;

/** What a card says of a unit that is not on the field. */
const LIFE_TAGS = new Map([
  ["waiting", say("player-waiting")],
  ["gone", say("player-gone")],
  ["dead", say("player-dead")],
]);

/**
 * @param {Iterable<[string, string]>} stats
 * @param {(name: string) => boolean} isExtra
 */
export function statItems(stats, isExtra = () => false) {
  return Array.from(stats, ([name, value]) =>
    make("li", isExtra(name) ? "extra" : "", `${name} `, make("b", "", value)),
  );
}

/** What the whole fight says about a unit: how long its bar must be, and what its card needs room for. */
class UnitSummary {
  peakHp = 0;
  getsBadges = false;
  /** @type {Map<string, boolean>} Whether each stat ever changes. */
  changes = new Map();

  /** @param {ReplayData} data */
  static ofAll(data) {
    const summaries = data.units.map(() => new UnitSummary());
    for (const [unit, group, name, value] of data.steps.flatMap((step) => step.changes ?? [])) {
      if (unit === null || value === null) continue;
      const summary = summaries[unit];
      if (group === "stat" && name === "hp") summary.peakHp = Math.max(summary.peakHp, approximate(value));
      if (group === "stat") summary.changes.set(name, summary.changes.has(name));
      summary.getsBadges ||= group === "status" || group === "skill";
    }
    return summaries;
  }
}

class Meter {
  #reading = make("output", "");
  #fill = make("div", "fill");

  /** @param {string} stat */
  constructor(stat) {
    this.stat = stat;
    const label = make("p", "", make("span", "note", stat === "hp" ? say("player-hp") : stat), this.#reading);
    this.element = make("div", `meter ${stat === "hp" ? "hp" : "resource"}`, label, make("div", "track", this.#fill));
    this.#reading.ariaLive = "off";
  }

  /**
   * @param {string} value
   * @param {string | undefined} cap
   * @param {number} uncapped What fills the bar if there is no cap.
   */
  show(value, cap, uncapped) {
    this.element.hidden = value === "0" && cap === "0" && this.stat !== "hp";
    this.#reading.replaceChildren(value, make("small", "", cap === undefined ? "" : ` / ${cap}`));
    this.#fill.style.width = percent(approximate(value) / (cap === undefined ? uncapped : approximate(cap)));
  }
}

class Card {
  #tag = make("span", "");
  #stats = make("ul", "stats");

  /**
   * @param {number} id
   * @param {ReplayData} data
   * @param {UnitState} state
   * @param {UnitSummary} summary
   */
  constructor(id, data, state, summary) {
    this.id = id;
    this.state = state;
    this.summary = summary;
    this.caps = new Map(Object.entries(data.caps));
    const barred = new Set(["hp", ...this.caps.keys()]);
    this.meters = [...barred].filter((stat) => state.stat.has(stat)).map((stat) => new Meter(stat));
    this.statsOnBars = new Set([...barred, ...this.caps.values()]);
    this.quiet = new Set(data.quiet);
    this.badges = make("ul", "badges");
    const details = make("div", summary.getsBadges ? "details reserved" : "details", this.#stats, this.badges);
    const header = make("header", "", make("h3", "", data.units[id].name), this.#tag);
    const meters = make("div", "meters", ...this.meters.map((meter) => meter.element));
    this.element = make("li", "unit", header, meters, details);
    this.element.dataset.unit = String(id);
  }

  /** @param {Step} step */
  show(step) {
    const { state, element } = this;
    element.classList.toggle("dead", !isAlive(state) && !hasLeft(state));
    element.classList.toggle("waiting", isWaiting(state) || hasLeft(state));
    element.classList.toggle("acting", step.actor === this.id);
    element.classList.toggle("touched", step.target === this.id);
    const lifeTag = LIFE_TAGS.get(state.life.get("state") ?? "") ?? "";
    const isHit = step.hit && step.target === this.id;
    [this.#tag.className, this.#tag.textContent] = isHit ? figureOf(step) : ["note", lifeTag];

    for (const meter of this.meters) {
      const cap = this.caps.get(meter.stat);
      meter.show(state.stat.get(meter.stat) ?? "", cap && state.stat.get(cap), this.summary.peakHp);
    }
    const stats = [...state.stat].filter(([name]) => !this.statsOnBars.has(name));
    const isCrowded = stats.filter(([name]) => !this.quiet.has(name)).length > FEW_STATS;
    const isExtra = (/** @type {string} */ name) =>
      this.quiet.has(name) || (isCrowded && !this.summary.changes.get(name));
    this.#stats.replaceChildren(...statItems(stats, isExtra));
    const badges = (/** @type {"status" | "skill"} */ group) =>
      [...state[group].keys()].sort().map((name) => make("li", group, state[group].get(name) ?? ""));
    this.badges.replaceChildren(...badges("status"), ...badges("skill"));
  }
}

/** @param {number} place */
function pageOf(place) {
  return Math.floor(place / UNITS_PER_PAGE);
}

class SideView {
  #page = 0;
  /** @type {number[]} The units that have joined, in the order of their cards. */
  #order = [];
  /** @type {Map<number, Card>} */
  #cards = new Map();
  #standing = make("span", "note");
  #list = make("ul", "");
  #range = make("span", "note");
  #earlier = button("button", "‹", () => this.#turn(-1));
  #later = button("button", "›", () => this.#turn(1));
  #pager = make("div", "pager", this.#earlier, this.#range, this.#later);

  /**
   * @param {number} side
   * @param {ReplayData} data
   * @param {Timeline} timeline
   * @param {UnitSummary[]} summaries
   */
  constructor(side, data, timeline, summaries) {
    this.timeline = timeline;
    this.members = data.units.flatMap((unit, id) => (unit.side === side ? [id] : []));
    this.makeCard = (/** @type {number} */ id) => new Card(id, data, timeline.states[id], summaries[id]);
    const header = make("header", "", make("h2", "", make("span", "swatch"), data.sides[side]), this.#standing);
    this.element = coloured(make("section", "side", header, this.#list, this.#pager), data.colours[side]);
    this.#earlier.ariaLabel = say("player-earlier-units");
    this.#later.ariaLabel = say("player-later-units");
  }

  /** Turns to the living units that the current step is about, and shows them. */
  follow() {
    const { states, step } = this.timeline;
    // A unit keeps its place for the step of its death, so that it is seen to fall.
    const lives = (/** @type {number} */ id) => isAlive(states[id]) || (step.kind === "death" && step.target === id);
    this.#arrange(lives);
    this.#page = Math.min(this.#page, pageOf(Math.max(0, this.#order.map(lives).lastIndexOf(true))));
    for (const id of [step.actor, step.target]) {
      const place = id === undefined ? -1 : this.#order.indexOf(id);
      if (place >= 0 && lives(this.#order[place])) this.#page = pageOf(place);
    }
    this.#show();
  }

  /**
   * Puts the living first, but only once a dead unit would keep one of them off a page: until then no card moves.
   * @param {(id: number) => boolean} lives
   */
  #arrange(lives) {
    const present = this.members.filter((id) => this.timeline.states[id].life.size > 0);
    const [isPresent, isPlaced] = [new Set(present), new Set(this.#order)];
    const kept = [...this.#order.filter((id) => isPresent.has(id)), ...present.filter((id) => !isPlaced.has(id))];
    const living = kept.map(lives);
    const firstDead = living.indexOf(false);
    if (firstDead < 0 || present.length <= UNITS_PER_PAGE) this.#order = present;
    else if (pageOf(living.lastIndexOf(true)) <= pageOf(firstDead)) this.#order = kept;
    else this.#order = [...present.filter(lives), ...present.filter((id) => !lives(id))];
  }

  /** @param {number} pages */
  #turn(pages) {
    this.#page += pages;
    this.#show();
  }

  #show() {
    const { states, step } = this.timeline;
    const present = this.#order;
    const lastPage = Math.max(0, Math.ceil(present.length / UNITS_PER_PAGE) - 1);
    this.#page = Math.min(this.#page, lastPage);
    const first = this.#page * UNITS_PER_PAGE;
    const shown = present.slice(first, first + UNITS_PER_PAGE);

    // Cards stay in place while they can, so that their bars slide.
    if (shown.join() !== [...this.#cards.keys()].join()) {
      this.#cards = new Map(shown.map((id) => [id, this.#cards.get(id) ?? this.makeCard(id)]));
      this.#list.replaceChildren(...Array.from(this.#cards.values(), (card) => card.element));
    }
    for (const card of this.#cards.values()) card.show(step);

    const [alive, waiting] = [isAlive, isWaiting].map((test) => present.filter((id) => test(states[id])).length);
    const counts = { standing: alive - waiting, all: present.length, waiting };
    const tally = say(waiting > 0 ? "player-standing-and-waiting" : "player-standing", counts);
    this.#standing.textContent = present.length === 1 ? "" : tally;
    this.#pager.hidden = lastPage === 0;
    this.#range.textContent = say("player-page", { first: first + 1, last: first + shown.length, all: present.length });
    this.#earlier.disabled = this.#page === 0;
    this.#later.disabled = this.#page === lastPage;
  }
}

export class Field {
  /**
   * @param {HTMLElement} root
   * @param {ReplayData} data
   * @param {Timeline} timeline
   */
  constructor(root, data, timeline) {
    const summaries = UnitSummary.ofAll(data);
    this.sides = data.sides.map((_, side) => new SideView(side, data, timeline, summaries));
    this.root = root;
    root.replaceChildren(...this.sides.map((side) => side.element));
    const isCrowded = this.sides.length > 3 || this.sides.some((side) => side.members.length > FEW_UNITS);
    root.classList.toggle("crowded", isCrowded);
  }

  show() {
    for (const side of this.sides) side.follow();
    const card = this.root.querySelector(".touched") ?? this.root.querySelector(".acting");
    if (card instanceof HTMLElement) reveal(this.root, card);
  }
}
