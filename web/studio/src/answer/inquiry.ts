import { computed, signal, untracked } from "@preact/signals";
import type { ParamOutline, Request } from "turnwright";
import { language } from "../i18n.js";
import { CELL, cellsOf } from "../questions/cells.js";
import { fill, type Filled, type Game } from "../questions/form.js";
import { FORMS, formFor } from "../questions/forms/index.js";
import type { Project } from "../project.js";
import { oneAtATime } from "../work/one-at-a-time.js";
import { NO_OUTLINE, type Work } from "../work/work.js";
import { Asker } from "./asker.js";

/** WebAssembly has 4 GB at most, and a browser may end the whole page before that. */
const MOST_BYTES = 1.5e9;

/** A work's question, its answer, and the replay that was opened from that. */
export class Inquiry {
  readonly main: Asker;
  readonly replay = new Asker();
  readonly #work: Work;
  /** The version of the game in which a side was found to have choices and no tactics. */
  readonly #lackedTactics = signal<Project | undefined>(undefined);
  readonly #cells = signal<{ cells: ParamOutline[]; of: Project } | undefined>(undefined);

  readonly game = computed((): Game | undefined => {
    const outlined = this.#work.outlined.value;
    const [lacksTactics, cells] = [this.#lackedTactics.value === outlined?.of, this.#cells.value?.cells];
    return outlined && { ...outlined.outline, lacksTactics, cells };
  });

  readonly filled = computed((): Filled | undefined => {
    const [game, { form: name, fields }] = [this.game.value, this.#work.question.value];
    const form = game && formFor(name, game);
    return game && form && fill(form, game, fields[form.name] ?? {});
  });

  constructor(work: Work) {
    this.#work = work;
    // The forms' defaults then have that side look ahead, which asks again.
    this.main = new Asker(({ advice }) => {
      const needsPlayer = advice.includes("choose_moves") || advice.includes("play_best");
      if (needsPlayer) this.#lackedTactics.value = work.project.peek();
    });
    work.watch(this.#follower());
    work.onClose(() => [this.main, this.replay].forEach((asker) => (asker.stop(), asker.clear())));
  }

  choose(form: string): void {
    const question = this.#work.question.peek();
    if (form !== question.form) this.#work.question.value = { ...question, form };
  }

  /** Fields that depend on this one go back to their defaults. */
  enter(name: string, value: string): void {
    const [form, question] = [this.filled.peek()?.form, this.#work.question.peek()];
    if (!form) return;
    const resets = form.fields.find((field) => field.name === name)?.resets ?? [];
    const kept = Object.entries(question.fields[form.name] ?? {}).filter(([other]) => !resets.includes(other));
    const fields = { ...question.fields, [form.name]: { ...Object.fromEntries(kept), [name]: value } };
    this.#work.question.value = { form: form.name, fields };
  }

  /** `line` runs one fight of the answer that is shown. */
  openReplay(line: string): void {
    const request = this.main.answer.peek()?.request;
    if (request) this.replay.ask({ topic: "run", request: { ...request, line, record: "full" } });
  }

  #follower(): () => void {
    let last: { project: Project; key: string } | undefined;
    const readCells = oneAtATime(async () => {
      const project = this.#work.project.peek();
      if (this.#cells.peek()?.of !== project) this.#cells.value = { cells: await cellsOf(project), of: project };
    });
    return () => {
      const [project, early] = [this.#work.project.value, this.#early()];
      const filled = early ?? this.filled.value;
      const isOutlined = this.#work.outlined.value?.of === project;
      const lacksCells = filled?.values.vary === CELL && this.#cells.value?.of !== project;
      if (isOutlined && lacksCells) void readCells();
      const isRead = Boolean(early) || (isOutlined && !lacksCells);
      const request = isRead && filled?.line ? this.#requestOf(filled, filled.line) : undefined;
      const key = JSON.stringify([isRead, { ...request, files: undefined }]);
      if (last?.project === project && last.key === key) return;
      last = { project, key };
      untracked(() => {
        this.replay.clear();
        if (request && filled) this.main.ask({ topic: filled.form.name, request });
        else if (isRead) this.main.clear();
        else this.main.expect();
      });
    };
  }

  /** The first question, if it can be asked while the game's outline is still being read. */
  #early(): Filled | undefined {
    if (this.#work.outlined.value || this.#lackedTactics.value) return undefined;
    const { form: name, fields } = this.#work.question.value;
    const form = FORMS.find((form) => form.name === name && form.suitsAnyGame);
    if (!form) return undefined;
    const entered = fields[form.name] ?? {};
    const filled = fill(form, { ...NO_OUTLINE, lacksTactics: false }, entered);
    return Object.entries(entered).every(([name, value]) => filled.values[name] === value) ? filled : undefined;
  }

  #requestOf({ form, values }: Filled, line: string): Request<"command"> {
    const limits = { max_memory: MOST_BYTES, max_time: Number(values.time) || undefined };
    const record = form.name === "run" ? "full" : undefined;
    const [project, set] = [this.#work.project.value, this.#work.values.value];
    return { do: "command", line, ...project, set, lang: language.value, html: true, record, limits };
  }
}
