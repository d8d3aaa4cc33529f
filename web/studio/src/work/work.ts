import { batch, computed, effect, signal, type Signal } from "@preact/signals";
import type { Outline } from "turnwright";
import { quickSession } from "../engine.js";
import { hasMessage, t } from "../i18n.js";
import type { Files, Project } from "../project.js";
import { failureOf } from "../failure.js";
import { oneAtATime } from "./one-at-a-time.js";
import type { DiskLink, FightSetup, QuestionState, WorkState } from "./state.js";

export const NO_OUTLINE: Outline = {
  title: "",
  params: [],
  sides: [],
  measures: [],
  skills: [],
  stats: [],
  tactics: [],
  questions: [],
  has_dice: false,
  mistakes: [],
  warnings: [],
  notes: [],
};

/** The game that is open, and all that the user has done to it. */
export class Work {
  readonly project: Signal<Project>;
  readonly set: Signal<Record<string, string>>;
  readonly question: Signal<QuestionState>;
  readonly fight: Signal<FightSetup | undefined>;
  readonly link: Signal<DiskLink | undefined>;
  /** What the game declares, and the version of it that was read. */
  readonly outlined = signal<{ outline: Outline; of: Project } | undefined>(undefined);
  readonly origin: Pick<WorkState, "name" | "builtin" | "imported">;
  readonly #closing = new AbortController();

  /** `set`, without any param that the game has since lost. */
  readonly values = computed(() => {
    const params = this.outlined.value?.outline.params;
    const entries = Object.entries(this.set.value);
    return Object.fromEntries(entries.filter(([name]) => params?.some((param) => param.name === name) ?? true));
  });

  constructor({ project, set, question, fight, link, name, builtin, imported }: WorkState) {
    this.project = signal(project);
    this.set = signal(set);
    this.question = signal(question);
    this.fight = signal(fight);
    this.link = signal(link);
    this.origin = { name, builtin, imported };
    const read = oneAtATime(() => this.#readOutline());
    this.onClose(this.project.subscribe(read));
    this.watch(() => {
      // Moves that were made in one version of the game mean nothing in another.
      const [isSame, fight] = [this.project.value === project && this.set.value === set, this.fight.peek()];
      [project, set] = [this.project.value, this.set.value];
      if (!isSame && fight?.moves.length) this.fight.value = { ...fight, moves: [] };
    });
  }

  get state(): WorkState {
    const { project, set, question, fight, link } = this;
    const changing = { project: project.value, set: set.value, question: question.value };
    return { ...this.origin, ...changing, fight: fight.value, link: link.value };
  }

  edit(changed: Files): void {
    const { game, files } = this.project.peek();
    this.project.value = { game, files: { ...files, ...changed } };
  }

  /** With no value, the param goes back to the file's. */
  move(name: string, value: string | undefined): void {
    const others = Object.entries(this.set.peek()).filter(([other]) => other !== name);
    const isFromFile = value === undefined || value === this.#defaultOf(name);
    this.set.value = isFromFile ? Object.fromEntries(others) : { ...this.set.peek(), [name]: value };
  }

  /** Makes the moved values the game file's own. */
  async writeValues(): Promise<void> {
    const [project, moved] = [this.project.peek(), this.values.peek()];
    const { files } = await (await quickSession).send({ do: "set_defaults", ...project, set: moved });
    // An edit that was made meanwhile must not be undone.
    if (project !== this.project.peek()) return this.writeValues();
    batch(() => {
      this.edit(files);
      const since = Object.entries(this.set.peek()).filter(([name, value]) => moved[name] !== value);
      this.set.value = Object.fromEntries(since);
    });
  }

  /** An effect that lasts until the work is closed. */
  watch(run: () => void): void {
    this.onClose(effect(run));
  }

  onClose(end: () => void): void {
    this.#closing.signal.addEventListener("abort", end);
  }

  close(): void {
    this.#closing.abort();
  }

  #defaultOf(name: string): string | undefined {
    return this.outlined.peek()?.outline.params.find((param) => param.name === name)?.value;
  }

  async #readOutline(): Promise<void> {
    const project = this.project.peek();
    const read = await quickSession.then((session) => session.send({ do: "outline", ...project })).catch(unreadable);
    // A slip in the middle of typing should not take the sliders away.
    const last = read.mistakes.length && !read.sides.length ? this.outlined.peek()?.outline : undefined;
    this.outlined.value = { outline: last ? { ...last, mistakes: read.mistakes } : read, of: project };
  }
}

function unreadable(error: unknown): Outline {
  const nowhere = { help: null, file: null, line: null, column: null, end_line: null, end_column: null };
  return { ...NO_OUTLINE, mistakes: [{ message: failureOf(error).message, ...nowhere }] };
}

/** A built-in game's name is in the user's language. */
export function titleOf({ name, builtin }: Pick<WorkState, "name" | "builtin">): string {
  return builtin && hasMessage(`game-${builtin}`) ? t(`game-${builtin}`) : name;
}
