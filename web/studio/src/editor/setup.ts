/** The parts of CodeMirror that the editor uses, and their words. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintGutter, nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  drawSelection,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { t } from "../i18n.js";
import { gameLanguage } from "./language.js";

/** Tab is not bound, so it moves the focus on, as everywhere else. */
export const basics: Extension = [
  gameLanguage,
  lintGutter(),
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches({ minSelectionLength: 2 }),
  drawSelection(),
  EditorView.lineWrapping,
  EditorView.cursorScrollMargin.of({ x: 5, y: 60 }),
  EditorState.allowMultipleSelections.of(true),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  search({ top: true }),
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
  ]),
];

/** Each of CodeMirror's phrases, with its attribute of the message `editor-phrase`. */
const PHRASES = {
  Completions: "completions",
  "Control character": "control-character",
  "Selection deleted": "selection-deleted",
  "Go to line": "go-to-line",
  go: "go",
  Find: "find",
  Replace: "replace-with",
  next: "next",
  previous: "previous",
  all: "all",
  "match case": "match-case",
  regexp: "regexp",
  "by word": "by-word",
  replace: "replace",
  "replace all": "replace-all",
  close: "close",
  "current match": "current-match",
  "on line": "on-line",
  "replaced $ matches": "replaced-matches",
  "replaced match on line $": "replaced-on-line",
};

/** All that depends on the language. */
export function wording(file: string): Extension {
  const phrases = Object.entries(PHRASES).map(([phrase, id]) => [phrase, t(`editor-phrase.${id}`)]);
  return [
    EditorState.phrases.of(Object.fromEntries(phrases)),
    EditorView.contentAttributes.of({ "aria-label": t("editor-label", { file }), tabindex: "0" }),
  ];
}
