// The narrated log. Only the lines near the current one are in the document, so a long fight stays quick.
import { button, make, reveal } from "../dom.js";
import { figureOf } from "./timeline.js";
import { say } from "./words.js";
/** @import { Step } from "./timeline.js" */

const LINES_AT_ONCE = 400;

/** @param {[string, string][]} rows */
function workingOf(rows) {
  const items = rows.map(([what, figure]) => make("div", "", make("dt", "", what), make("dd", "", figure)));
  return make("dl", "working", ...items);
}

export class Story {
  #first = 0;
  /** @type {HTMLLIElement[]} */
  #lines = [];

  /**
   * @param {HTMLElement} root
   * @param {Step[]} steps
   * @param {(position: number) => void} goTo
   */
  constructor(root, steps, goTo) {
    this.root = root;
    this.steps = steps;
    this.goTo = goTo;
  }

  /** @param {number} position */
  show(position) {
    if (position < this.#first || position >= this.#first + this.#lines.length) this.#fillAround(position);
    this.#lines.forEach((line, index) => {
      const isCurrent = this.#first + index === position;
      line.ariaCurrent = isCurrent ? "step" : null;
      line.classList.toggle("ahead", this.#first + index > position);
      // The arrow keys move between lines, so Tab stops only at the current one.
      for (const control of line.querySelectorAll("button")) control.tabIndex = isCurrent ? 0 : -1;
    });
    const current = this.#lines[position - this.#first];
    if (this.root.contains(document.activeElement) && !current.contains(document.activeElement)) {
      current.querySelector("button")?.focus({ preventScroll: true });
    }
    reveal(this.root, current);
  }

  /** @param {number} position */
  #fillAround(position) {
    const first = Math.max(0, position - LINES_AT_ONCE / 2);
    const end = Math.min(this.steps.length, first + LINES_AT_ONCE);
    this.#first = first;
    this.#lines = this.steps.slice(first, end).map((step, index) => this.#line(step, first + index));
    const more = (/** @type {string} */ text, /** @type {number} */ goal) =>
      make(
        "li",
        "more",
        button("button", text, () => this.goTo(goal)),
      );
    this.root.replaceChildren(...this.#lines);
    if (first > 0) this.root.prepend(more(say("player-earlier"), first - 1));
    if (end < this.steps.length) this.root.append(more(say("player-later"), end));
  }

  /**
   * @param {Step} step
   * @param {number} position
   */
  #line(step, position) {
    const { kind, text, hit } = step;
    const words = button("line", text, () => this.goTo(position));
    const line = make("li", kind, words);
    if (!hit) return line;

    const figure = button(...figureOf(step), () => {
      const open = line.querySelector(".working");
      if (open) open.remove();
      else line.append(workingOf(hit.working));
      figure.ariaExpanded = String(!open);
      this.goTo(position);
    });
    figure.title = say("player-working");
    figure.ariaExpanded = "false";
    line.append(figure);
    return line;
  }
}
