// HP over time. In a game without HP it counts the living.
import { coloured, draw, make, percent, seriesColour } from "../dom.js";
import { Timeline, approximate, isAlive } from "./timeline.js";
import { say } from "./words.js";
/** @import { ReplayData } from "./timeline.js" */

/**
 * @typedef {{ name: string, colour: string, units: number[] }} Series A line that adds up these units.
 * @typedef {{ name: string, series: Series[] }} View
 */

const MOST_LINES = 8;
const MOST_COLUMNS = 800;
/** Lines differ by more than colour. */
const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];

/**
 * The sides together, and then each side whose units are few enough to tell apart.
 * @param {ReplayData} data
 * @returns {View[]}
 */
function viewsOf(data) {
  const sides = data.sides.map((name, side) => ({
    name,
    colour: data.colours[side],
    units: /** @type {number[]} */ ([]),
  }));
  data.units.forEach((unit, id) => sides[unit.side].units.push(id));
  const byUnit = sides
    .filter(({ units }) => units.length > 1 && units.length <= MOST_LINES)
    .map(({ name, units }) => ({
      name: say("player-units-of", { side: name }),
      series: units.map((id, index) => ({ name: data.units[id].name, colour: seriesColour(index), units: [id] })),
    }));
  return [{ name: say("player-each-side"), series: sides }, ...byUnit];
}

/**
 * The value of each series after each step.
 * @param {ReplayData} data
 * @param {Series[]} series
 * @param {boolean} hasHp
 */
function trace(data, series, hasHp) {
  const timeline = new Timeline(data);
  const seriesOf = new Map(series.flatMap(({ units }, index) => units.map((id) => [id, index])));
  const amounts = data.units.map(() => 0);
  const totals = series.map(() => 0);
  const traces = series.map(() => new Float64Array(data.steps.length));
  data.steps.forEach((step, position) => {
    timeline.seek(position);
    for (const [id] of step.changes ?? []) {
      const index = seriesOf.get(id ?? -1);
      if (id === null || index === undefined) continue;
      const state = timeline.states[id];
      const amount = isAlive(state) ? Math.max(0, hasHp ? approximate(state.stat.get("hp")) : 1) : 0;
      totals[index] += amount - amounts[id];
      amounts[id] = amount;
    }
    totals.forEach((total, index) => (traces[index][position] = total));
  });
  return traces;
}

/**
 * The least of 1, 2, 5, 10, 20... that is no less than `rough`.
 * @param {number} rough
 */
function roundStride(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
}

/**
 * A staircase through the values. Where many steps share a column, it spans their least and greatest.
 * @param {Float64Array} values
 * @param {number} top
 */
function staircase(values, top) {
  const stride = Math.ceil(values.length / MOST_COLUMNS);
  const y = (/** @type {number} */ value) => (100 - (100 * value) / top).toFixed(2);
  let path = `M0 ${y(values[0])}`;
  for (let start = 1; start < values.length; start += stride) {
    const run = values.subarray(start, start + stride);
    const x = (100 * start) / (values.length - 1);
    path += `H${x.toFixed(2)}V${y(Math.min(...run))}V${y(Math.max(...run))}V${y(run[run.length - 1])}`;
  }
  return `${path}H100`;
}

/**
 * @param {string} path
 * @param {number} index
 * @param {string} colour
 */
function stroke(path, index, colour) {
  return coloured(draw("path", { d: path, "stroke-dasharray": DASHES[index % DASHES.length] }), colour);
}

export class Chart {
  #cursor = make("div", "cursor");

  /**
   * @param {{ title: HTMLElement, picker: HTMLSelectElement, root: HTMLElement }} parts
   * @param {ReplayData} data
   * @param {(position: number) => void} goTo
   */
  constructor({ title, picker, root }, data, goTo) {
    this.root = root;
    this.data = data;
    this.goTo = goTo;
    this.last = Math.max(1, data.steps.length - 1);
    this.hasHp = data.steps.some((step) => step.changes?.some(([id, , name]) => id !== null && name === "hp"));
    title.textContent = say(this.hasHp ? "player-hp-chart" : "player-living-chart");

    const views = viewsOf(data).slice(0, this.hasHp ? undefined : 1);
    picker.replaceChildren(...views.map((view) => new Option(view.name)));
    picker.hidden = views.length === 1;
    picker.addEventListener("change", () => this.#plot(views[picker.selectedIndex].series));
    this.#plot(views[0].series);
  }

  /** @param {number} position */
  show(position) {
    this.#cursor.style.left = percent(position / this.last);
  }

  /** @param {Series[]} series */
  #plot(series) {
    const traces = trace(this.data, series, this.hasHp);
    const peak = Math.max(1, ...traces.map((values) => values.reduce((a, b) => Math.max(a, b))));
    const stride = Math.max(1, roundStride(peak / 4));
    const strides = Math.ceil(peak / stride);

    const lines = traces.map((values, index) =>
      stroke(staircase(values, stride * strides), index, series[index].colour),
    );
    const marks = draw("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...lines);
    const plot = make("div", "plot", ...this.#levels(stride, strides), ...this.#rounds(), marks, this.#cursor);
    plot.role = "img";
    plot.ariaLabel = say("player-chart");
    plot.addEventListener("click", (event) => {
      const box = plot.getBoundingClientRect();
      this.goTo(Math.round(((event.clientX - box.left) / box.width) * this.last));
    });
    const keys = series.map(({ name, colour }, index) =>
      coloured(make("li", "", draw("svg", {}, stroke("M0 5H24", index, colour)), name), colour),
    );
    this.root.replaceChildren(plot, make("ul", "legend", ...keys));
  }

  /**
   * @param {number} stride
   * @param {number} strides
   */
  #levels(stride, strides) {
    const format = new Intl.NumberFormat(document.documentElement.lang, {
      notation: stride < 1e14 ? "compact" : "scientific",
    });
    return Array.from({ length: strides + 1 }, (_, index) => {
      const tick = make("div", "y-tick", make("span", "", format.format(index * stride)));
      tick.style.bottom = percent(index / strides);
      return tick;
    });
  }

  #rounds() {
    const starts = this.data.steps.flatMap((step, position) => (step.kind === "round" ? [position] : []));
    const stride = Math.max(1, roundStride(Math.max(1, starts.length) / (starts.length < 1000 ? 6 : 4)));
    let previous = -Infinity;
    return starts.flatMap((position) => {
      const { round } = this.data.steps[position];
      const share = position / this.last;
      if (round % stride !== 0 || share - previous < 0.12) return [];
      previous = share;
      const tick = make("span", "x-tick", say("player-round-tick", { round }));
      tick.style.left = percent(share);
      return [tick];
    });
  }
}
