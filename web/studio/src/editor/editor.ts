/** The editor of one project: its open files, and what the engine says of them. */

import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { closeSearchPanel, openSearchPanel, searchPanelOpen } from "@codemirror/search";
import { Annotation, Compartment, EditorState, Transaction, type Extension, type Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Diagnosis, GameText, RangedMistake } from "turnwright";
import type { PaneProps, Place, Project } from "../project.js";
import { mistakeCard } from "./cards.js";
import { changesTo, plainText, rawText, withChanges } from "./file-text.js";
import { help, type AskAt } from "./help.js";
import { offsetAt, placeAt } from "./positions.js";
import { basics, wording } from "./setup.js";

/** The pause in typing after which the game is checked, in milliseconds. */
const PAUSE = 250;

/** Marks a change that is not the user's. */
const fromOutside = Annotation.define<true>();
const settings = new Compartment();

/** A file that is not shown now. */
interface Hidden {
  state: EditorState;
  scroll: ReturnType<EditorView["scrollSnapshot"]>;
}

export class Editor {
  readonly view = new EditorView({ dispatchTransactions: (changes) => this.#update(changes) });
  readonly state = signal(this.view.state);
  readonly file = signal("");
  /** The game file and all that it extends, as of the last check. */
  readonly texts = signal<GameText[]>([]);
  /** What the last check found, or why it failed. */
  readonly diagnosis = signal<Diagnosis | Error | undefined>(undefined);
  /** Whether the project has changed since. */
  readonly isStale = signal(true);

  #props: PaneProps;
  readonly #hidden = new Map<string, Hidden>();
  /** The bytes of the file that is shown, and their text if they are UTF-8. */
  #source: { bytes?: Uint8Array; raw?: string } = {};
  #timer?: number;
  #isChecking = false;

  constructor(props: PaneProps) {
    this.#props = props;
    this.show(props.project.game);
    void this.#check();
  }

  get project(): Project {
    return this.#props.project;
  }

  /** Takes the pane's latest props. */
  follow(props: PaneProps): void {
    const hasChanged = props.project.files !== this.project.files;
    this.#props = props;
    if (!hasChanged) return;
    this.#checkSoon();
    if (props.project.files[this.file.peek()] !== this.#source.bytes) this.#load();
  }

  show(file: string): void {
    if (file === this.file.peek()) return;
    this.#hidden.set(this.file.peek(), { state: this.view.state, scroll: this.view.scrollSnapshot() });
    const known = this.#hidden.get(file);
    this.file.value = file;
    this.view.setState(
      known?.state ?? EditorState.create({ extensions: [help(this.#askAt), basics, settings.of([])] }),
    );
    if (known) this.view.dispatch({ effects: known.scroll });
    this.#load();
  }

  /** Puts the cursor at a place, if that is in a game file. */
  goTo({ file, line, column }: Place): void {
    const isGameFile = file === this.project.game || this.texts.peek().some((text) => text.file === file);
    if (!isGameFile && !(file.endsWith(".toml") && this.project.files[file])) return;
    this.show(file);
    const anchor = offsetAt(this.view.state.doc, line, column);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  /** Follows a change of language, or of whether the file can be edited. */
  configure(): void {
    const readOnly: Extension = EditorState.readOnly.of(this.#source.raw === undefined);
    this.view.dispatch({ effects: settings.reconfigure([wording(this.file.peek()), readOnly]) });
    // The search panel reads its words only as it opens.
    if (searchPanelOpen(this.view.state)) {
      const focused = document.activeElement;
      closeSearchPanel(this.view);
      openSearchPanel(this.view);
      if (focused instanceof HTMLElement) focused.focus();
    }
  }

  /** Replaces a file in another encoding with the same text in UTF-8. */
  convert(): void {
    this.#props.onEdit({ [this.file.peek()]: new TextEncoder().encode(this.view.state.doc.toString()) });
    this.view.focus();
  }

  destroy(): void {
    clearTimeout(this.#timer);
    this.view.destroy();
  }

  /** Shows what the project has for the file. Only the engine has the text of one that is built in, or not UTF-8. */
  #load(): void {
    const bytes = this.project.files[this.file.peek()];
    const raw = bytes && rawText(bytes);
    const decoded = this.texts.peek().find(({ file }) => file === this.file.peek())?.text;
    const { doc, selection } = this.view.state;
    const text = raw === undefined ? (decoded ?? doc.toString()) : plainText(raw);
    this.#source = { bytes, raw };
    this.view.dispatch({
      changes: changesTo(doc, text, selection.main.head),
      selection: doc.length ? undefined : { anchor: 0 },
      annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
    });
    this.configure();
    if (!this.isStale.peek()) this.#underline();
  }

  #update(transactions: readonly Transaction[]): void {
    this.view.update(transactions);
    this.state.value = this.view.state;
    const edits = transactions.filter((change) => change.docChanged && !change.annotation(fromOutside));
    if (!edits.length || this.#source.raw === undefined) return;
    const raw = edits.reduce((raw, { changes }) => withChanges(raw, changes), this.#source.raw);
    const bytes = new TextEncoder().encode(raw);
    this.#source = { bytes, raw };
    this.#props.onEdit({ [this.file.peek()]: bytes });
  }

  readonly #askAt: AskAt = async (verb, place) => {
    const { session, project } = this.#props;
    const file = this.file.peek();
    const files = this.#source.bytes ? { ...project.files, [file]: this.#source.bytes } : project.files;
    // Help that fails is only missing. The check says why, since it fails in the same way.
    const reply = await session
      .send<typeof verb>({ do: verb, game: project.game, files, file, ...place })
      .catch(() => undefined);
    return file === this.file.peek() ? reply : undefined;
  };

  #checkSoon(): void {
    this.isStale.value = true;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => void this.#check(), PAUSE);
  }

  /** One check runs at a time, so that a slow game builds up no queue. */
  async #check(): Promise<void> {
    if (this.#isChecking) return;
    this.#isChecking = true;
    const { session, project } = this.#props;
    const game = { game: project.game, files: project.files };
    const replies = Promise.all([
      session.send({ do: "game_texts", ...game }),
      session.send({ do: "diagnose", ...game }),
    ]);
    const [{ texts }, diagnosis] = await replies.catch(
      (error: Error) => [{ texts: this.texts.peek() }, error] as const,
    );
    this.#isChecking = false;
    if (project.files !== this.project.files) return this.#checkSoon();
    this.texts.value = texts;
    this.diagnosis.value = diagnosis;
    this.isStale.value = false;
    if (this.#source.raw === undefined) this.#load();
    else this.#underline();
  }

  #underline(): void {
    const found = this.diagnosis.peek();
    const { mistakes = [], warnings = [] } = found instanceof Error ? {} : (found ?? {});
    const here = (list: RangedMistake[], severity: Diagnostic["severity"]): Diagnostic[] =>
      list.filter(({ file }) => file === this.file.peek()).map((it) => diagnostic(this.view.state.doc, it, severity));
    this.view.dispatch(setDiagnostics(this.view.state, [...here(mistakes, "error"), ...here(warnings, "warning")]));
  }

  /** The line and the column of the cursor. */
  cursor(): { line: number; column: number } {
    return placeAt(this.state.value.doc, this.state.value.selection.main.head);
  }
}

function diagnostic(doc: Text, mistake: RangedMistake, severity: Diagnostic["severity"]): Diagnostic {
  const from = offsetAt(doc, mistake.line ?? 1, mistake.column ?? 1);
  const to = offsetAt(doc, mistake.end_line ?? 1, mistake.end_column ?? 1);
  return { from, to, severity, message: mistake.message, renderMessage: () => mistakeCard(mistake) };
}
