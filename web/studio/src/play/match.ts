import { batch, computed, signal } from "@preact/signals";
import type { Failure, FightEvent, FightProgress, FightState, Hint, Session } from "turnwright";
import { failureOf } from "../failure.js";
import { engine } from "../engine.js";
import { language, t } from "../i18n.js";
import type { Project } from "../project.js";
import type { FightSetup } from "../work/state.js";
import type { Work } from "../work/work.js";

/** A hint ends by itself after a few seconds. A thinker's move, or a rule that loops, may not. */
const SECONDS_FOR_A_STEP = 60;

/** What followed the start, or one of the user's moves. */
export interface Chapter {
  story: NonNullable<FightProgress["story"]>;
  events: FightEvent[];
}

interface Game {
  project: Project;
  set: Record<string, string>;
}

/** A fight that the user plays. It follows from its game and its setup, so it can always be played again to here. */
export class Match {
  readonly state = signal<FightState | undefined>(undefined);
  readonly chapters = signal<Chapter[]>([]);
  readonly hint = signal<Hint | undefined>(undefined);
  readonly failure = signal<Failure | undefined>(undefined);
  readonly isBusy = signal(false);
  readonly setup = signal<FightSetup>({ sides: [], think: 0, seed: 1, moves: [] });
  readonly #game = signal<Game | undefined>(undefined);
  readonly #work: Work;
  readonly #session: Promise<Session> = engine.then((engine) => engine.session());
  #last: Promise<unknown> = Promise.resolve();
  /** Whether the worker holds the fight. One that ran out of memory has been replaced. */
  #isLoaded = false;
  /** Of the loads that wait, only the last is done. */
  #loads = 0;

  /** Whether the game or its values have changed since the fight began. */
  readonly isOutdated = computed(() => {
    const [game, { project, values }] = [this.#game.value, this.#work];
    return game?.project !== project.value || JSON.stringify(game.set) !== JSON.stringify(values.value);
  });

  constructor(work: Work) {
    this.#work = work;
    work.onClose(() => void this.#session.then((session) => session.close()));
  }

  /** Begins with the game as it now is, and makes the setup's moves. */
  begin(setup: FightSetup): Promise<unknown> {
    this.#game.value = { project: this.#work.project.peek(), set: this.#work.values.peek() };
    this.setup.value = setup;
    return this.retell();
  }

  /** Plays the fight again to here, which tells its story in the current language. */
  retell(): Promise<unknown> {
    const load = ++this.#loads;
    return this.#do(async (session) => load === this.#loads && this.#load(session), false);
  }

  /** A second click on one menu does nothing. */
  choose(option: number): Promise<unknown> {
    const setup = this.setup.peek();
    return this.#do(async (session) => {
      if (setup !== this.setup.peek()) return;
      const progress = await session.send({ do: "choose", option, ...telling() }, inTime());
      await this.#show(session, setup, [...this.chapters.peek(), chapterOf(progress)], [...setup.moves, option]);
    });
  }

  undo(): Promise<unknown> {
    return this.#do(async (session) => {
      const setup = this.setup.peek();
      if (!setup.moves.length) return;
      await session.send({ do: "undo", ...telling() }, inTime());
      await this.#show(session, setup, this.chapters.peek().slice(0, -1), setup.moves.slice(0, -1));
    });
  }

  askHint(): Promise<unknown> {
    return this.#do(async (session) => {
      if (!this.state.peek()?.menu || this.hint.peek()) return;
      this.hint.value = (await session.send({ do: "hint" }, inTime())).hint;
    });
  }

  log(): Promise<string | undefined> {
    return this.#do(async (session) => (await session.send({ do: "save" })).log);
  }

  #do<T>(action: (session: Session) => Promise<T>, needsFight = true) {
    this.isBusy.value = true;
    const done: Promise<T | undefined> = this.#last.then(async () => {
      try {
        const session = await this.#session;
        if (needsFight && !this.#isLoaded) await this.#load(session);
        const result = await action(session);
        this.failure.value = undefined;
        return result;
      } catch (error) {
        const failure = failureOf(error);
        const message = t("play-too-slow", { seconds: SECONDS_FOR_A_STEP });
        this.failure.value = failure.budget === "cancelled" ? { kind: "budget", message, advice: [] } : failure;
        this.#isLoaded &&= failure.kind === "bad_input";
        return undefined;
      } finally {
        if (this.#last === done) this.isBusy.value = false;
      }
    });
    return (this.#last = done);
  }

  async #load(session: Session): Promise<void> {
    const [game, setup] = [this.#game.peek(), this.setup.peek()];
    const { sides, think, seed, moves } = setup;
    this.#isLoaded = false;
    try {
      const fields = { ...game?.project, set: game?.set, sides, seed, think: think || undefined };
      const chapters = [chapterOf(await session.send({ do: "start", ...fields, ...telling() }, inTime()))];
      for (const option of moves)
        chapters.push(chapterOf(await session.send({ do: "choose", option, ...telling() }, inTime())));
      this.#isLoaded = true;
      await this.#show(session, setup, chapters, moves);
    } catch (error) {
      this.state.value = undefined;
      throw error;
    }
  }

  async #show(session: Session, setup: FightSetup, chapters: Chapter[], moves: number[]): Promise<void> {
    const state = await session.send({ do: "state", ...telling() }, inTime());
    // Another fight has been asked for meanwhile.
    if (setup !== this.setup.peek()) return;
    batch(() => {
      [this.state.value, this.chapters.value, this.hint.value] = [state, chapters, undefined];
      if (moves !== setup.moves) this.setup.value = { ...setup, moves };
    });
  }
}

function telling() {
  return { narrate: true, lang: language.peek() };
}

function inTime() {
  return { signal: AbortSignal.timeout(SECONDS_FOR_A_STEP * 1000) };
}

function chapterOf({ story = [], events }: FightProgress): Chapter {
  return { story, events };
}
