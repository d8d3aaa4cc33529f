/** Highlighting for TOML, and for the scripts inside its strings. */

import { StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import { classHighlighter, tagHighlighter, tags } from "@lezer/highlight";

/** The sections whose strings are all plain text, and the keys that hold plain text in any other. */
const TEXT_SECTIONS = words("title extends params clocks deaths replacement prefer checks questions");
const TEXT_KEYS = words(
  `about label name message type options key from catalogue side tactics clock stacking instances if_gone when_out
   tags replacement minimize maximize value rows columns yes no`,
);
const KEYWORDS = words("let if else for in break continue return and or not emit because together settle_after acting");
const CONSTANTS = words("true false none");

const NAME = /^[_\p{XID_Start}]\p{XID_Continue}*/u;
const DICE = /^\d*[dD](?:\d+|%|F)(?:ro[<>=]*\d+)?(?:[kd][hl]?\d*)?(?:!(?!=))?(?![\p{L}\p{N}_])/u;

function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

interface State {
  /** The keys that lead here. */
  path: string[];
  /** How many of them are the section's. */
  section: number;
  /** Each open bracket of the TOML, with the length of the path at it. */
  open: { sign: string; keys: number }[];
  expects: "key" | "header" | "value";
  /** The quotes that end the script which is being read. */
  quotes: string;
  isScript: boolean;
  /** How many of the script's brackets are open. */
  depth: number;
  isAfterDot: boolean;
}

function token(stream: StringStream, state: State): string | null {
  if (stream.sol()) startLine(state);
  if (stream.eatSpace()) return null;
  if (state.quotes) return state.isScript ? scriptToken(stream, state) : textToken(stream, state);
  if (stream.match(/^#.*/)) return "comment";
  return state.expects === "value" ? valueToken(stream, state) : keyToken(stream, state);
}

function startLine(state: State): void {
  if (state.quotes.length === 1) state.quotes = "";
  if (state.quotes || state.open.length) return;
  state.expects = "key";
  state.path = state.path.slice(0, state.section);
}

function keyToken(stream: StringStream, state: State): string | null {
  if (stream.match(/^\[+/)) {
    Object.assign(state, { path: [], section: 0, open: [], expects: "header" });
    return "heading";
  }
  const isHeader = state.expects === "header";
  if (stream.match(/^(?:"(?:[^"\\]|\\.)*"?|'[^']*'?|[^\s.=,#"'[\]{}]+)/)) {
    state.path = [...state.path, stream.current().replace(/^["']|["']$/g, "")];
    if (isHeader) state.section = state.path.length;
    return isHeader ? "heading" : "propertyName.definition";
  }
  if (isHeader) return stream.next() ? "heading" : null;
  return signToken(stream, state);
}

function valueToken(stream: StringStream, state: State): string | null {
  if (stream.match(/^(?:'''|"""|'|")/)) {
    Object.assign(state, { quotes: stream.current(), isScript: holdsScript(state), depth: 0, isAfterDot: false });
    return state.isScript ? "meta" : "string";
  }
  if (stream.match(/^(?:true|false)\b/)) return "bool";
  if (stream.match(/^[-+]?\d[\w.+-]*/)) return "number";
  return stream.match(NAME) ? null : signToken(stream, state);
}

function signToken(stream: StringStream, state: State): string {
  const sign = stream.next() ?? "";
  const inner = state.open.at(-1);
  if (sign === "=") {
    state.expects = "value";
  } else if (sign === "[" || sign === "{") {
    state.open = [...state.open, { sign, keys: state.path.length }];
    state.expects = sign === "{" ? "key" : "value";
  } else if (inner && ",]}".includes(sign)) {
    state.path = state.path.slice(0, inner.keys);
    state.expects = sign === "," && inner.sign === "{" ? "key" : "value";
    if (sign !== ",") state.open = state.open.slice(0, -1);
  }
  return "punctuation";
}

function holdsScript({ path, open }: State): boolean {
  const [section = "", key = ""] = [path[0], path.at(-1)];
  if (key === "expect" || section === "functions") return true;
  // A list holds names, unless it is one of triggers or of requirements.
  if (open.at(-1)?.sign === "[") return path.at(-2) === "on" || key === "requires";
  return !TEXT_SECTIONS.has(section) && !TEXT_KEYS.has(key);
}

/** Where the string ends on this line, or else the line does. */
function endOfString(stream: StringStream, quotes: string): number {
  for (let at = stream.pos; at < stream.string.length; at++) {
    // A long string may end with quotes of its own.
    if (stream.string.startsWith(quotes, at) && (quotes.length === 1 || stream.string[at + 3] !== quotes[0])) return at;
    if (stream.string[at] === "\\" && quotes[0] === '"') at++;
  }
  return stream.string.length;
}

function textToken(stream: StringStream, state: State): string {
  stream.pos = endOfString(stream, state.quotes);
  if (stream.match(state.quotes)) state.quotes = "";
  return "string";
}

function scriptToken(stream: StringStream, state: State): string | null {
  const rest = stream.string.slice(stream.pos, endOfString(stream, state.quotes));
  if (!rest) {
    stream.match(state.quotes);
    state.quotes = "";
    return "meta";
  }
  const [text, style] = scriptWord(rest, state.isAfterDot);
  stream.pos += text.length;
  state.isAfterDot = text === ".";
  if (/^[([{]$/.test(text)) state.depth++;
  if (/^[)\]}]$/.test(text)) state.depth = Math.max(0, state.depth - 1);
  return style;
}

function scriptWord(rest: string, isAfterDot: boolean): [text: string, style: string | null] {
  const patterns: [RegExp, string][] = [
    [/^#.*/, "comment"],
    [/^(?:'(?:[^'\\]|\\.)*'?|\\?"[^"]*"?)/, "string"],
    [DICE, "number"],
    [/^\d[\d_]*(?:\.\d[\d_]*)?%?/, "number"],
    [/^(?:[-+*/=!<>]=|=>|\.\.|\?\?|[-+*/=<>])/, "operator"],
  ];
  for (const [pattern, style] of patterns) {
    const found = pattern.exec(rest)?.[0];
    if (found) return [found, style];
  }
  const name = NAME.exec(rest)?.[0];
  if (!name) return [String.fromCodePoint(rest.codePointAt(0) ?? 0), "punctuation"];
  if (!isAfterDot && KEYWORDS.has(name)) return [name, "keyword"];
  if (!isAfterDot && CONSTANTS.has(name)) return [name, "bool"];
  if (rest[name.length] === "(") return [name, "variableName.function"];
  return [name, isAfterDot ? "propertyName" : "variableName"];
}

const gameFile = StreamLanguage.define<State>({
  name: "turnwright",
  startState: () => ({
    path: [],
    section: 0,
    open: [],
    expects: "key",
    quotes: "",
    isScript: false,
    depth: 0,
    isAfterDot: false,
  }),
  copyState: (state) => ({ ...state }),
  token,
  mergeTokens: false,
  indent(state, after, context) {
    if (state.quotes.length < 3 || !state.isScript) return null;
    return Math.max(0, state.depth - Number(/^[)\]}]/.test(after))) * context.unit;
  },
  languageData: {
    commentTokens: { line: "#" },
    indentOnInput: /^\s*\}$/,
    closeBrackets: { brackets: ["(", "[", "{", "'", '"', "'''", '"""'], before: ")]},;\"'" },
  },
});

const calls = tagHighlighter([{ tag: tags.function(tags.variableName), class: "tok-call" }]);

/** Tokens get the classes `tok-…`, which editor.css colours. */
export const gameLanguage = [gameFile, syntaxHighlighting(classHighlighter), syntaxHighlighting(calls)];
