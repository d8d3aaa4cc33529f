/** Completion and hover help, which the engine gives. CodeMirror drops a reply that comes too late. */

import {
  acceptCompletion,
  autocompletion,
  insertCompletionText,
  pickedCompletion,
  startCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { activateHover, hoverTooltip, keymap, type EditorView, type Tooltip } from "@codemirror/view";
import type { Reply, Word, WordKind } from "turnwright";
import { wordCard } from "./cards.js";
import { offsetAt, placeAt } from "./positions.js";

/** Asks about a place in the file that is shown. It gives nothing if the engine fails. */
export type AskAt = <V extends "complete" | "hover">(
  verb: V,
  place: { line: number; column: number },
) => Promise<Reply<V> | undefined>;

/** Among equal matches, the names nearest to the script come first. */
const BOOSTS: Partial<Record<WordKind, number>> = { setting: 4, local: 3, stat: 2, param: 1, var: 1, keyword: -1 };

export function help(ask: AskAt): Extension {
  const hover = hoverTooltip((view, offset, side) => tooltipAt(ask, view, offset, side), { hideOnChange: true });
  const showHelp = (view: EditorView): boolean => {
    activateHover(view, view.state.selection.main.head, 1, {
      until: (change) => change.docChanged || !!change.selection,
    });
    return true;
  };
  return [
    autocompletion({
      override: [(context) => completionsAt(ask, context)],
      activateOnCompletion: ({ type }) => type === "key",
    }),
    hover,
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      // Chinese input methods take Ctrl+Space for themselves.
      { key: "Alt-/", run: startCompletion },
      { key: "F1", run: showHelp },
    ]),
  ];
}

async function completionsAt(ask: AskAt, context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const isInWord = context.matchBefore(/[\p{L}\p{N}_.-]$/u);
  if (state.readOnly || !(explicit || isInWord || context.matchBefore(/(?:["'[]|= )$/))) return null;
  const place = placeAt(state.doc, pos);
  const reply = await ask("complete", place);
  if (!reply?.items.length) return null;
  const from = offsetAt(state.doc, place.line, reply.column);
  // All that a script can say is too much to offer unasked.
  if (!explicit && from === pos && reply.items.some(({ kind }) => kind === "function")) return null;
  return { from, options: reply.items.map(completion), validFor: reply.partial ? undefined : /^[\p{L}\p{N}_]*$/u };
}

function completion(word: Word): Completion {
  const { name, kind, detail, help, value, insert } = word;
  const isLabelled = value && ["skill", "status", "name"].includes(kind);
  return {
    label: name,
    type: kind,
    detail: isLabelled ? value : kind === "function" ? detail.replace(/: [^,)]*| →.*/g, "") : detail,
    boost: BOOSTS[kind],
    info: help || (value && !isLabelled) ? () => wordCard(word) : undefined,
    apply: kind === "function" ? writeCall(detail.startsWith("()")) : (insert ?? undefined),
  };
}

/** Writes a function's name and brackets, and leaves the cursor where the arguments go. */
function writeCall(takesNothing: boolean): Completion["apply"] {
  return (view, picked, from, to) => {
    const hasBrackets = view.state.sliceDoc(to, to + 1) === "(";
    const text = hasBrackets ? picked.label : `${picked.label}()`;
    const anchor = from + picked.label.length + (takesNothing && !hasBrackets ? 2 : 1);
    view.dispatch({
      ...insertCompletionText(view.state, text, from, to),
      selection: { anchor },
      annotations: pickedCompletion.of(picked),
    });
  };
}

async function tooltipAt(ask: AskAt, view: EditorView, offset: number, side: number): Promise<Tooltip | null> {
  const { doc } = view.state;
  const place = placeAt(doc, offset);
  const word = (await ask("hover", place))?.word;
  if (!word || view.state.doc !== doc) return null;
  const [pos, end] = [offsetAt(doc, place.line, word.column), offsetAt(doc, place.line, word.end_column)];
  if (offset === pos && side < 0) return null;
  return { pos, end, above: true, create: () => ({ dom: wordCard(word) }) };
}
