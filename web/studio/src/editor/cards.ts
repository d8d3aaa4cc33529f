/** The contents of the editor's tooltips. A game's words only ever become text. */

import type { Mistake, Word } from "turnwright";
import { t } from "../i18n.js";

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** The engine writes English, with code between backticks. */
function prose(className: string, text: string): HTMLElement {
  const parts = text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", "", part) : part));
  return Object.assign(element("p", className, ...parts), { lang: "en" });
}

export function wordCard({ name, kind, detail, help, value }: Word): HTMLElement {
  const type = kind === "function" || !detail ? detail : `: ${detail}`;
  const head = element("code", "", element("b", "", name), type);
  return element(
    "div",
    "editor-card",
    element("p", "editor-card-head", head, element("span", "note", t(`editor-kind.${kind}`))),
    ...(value ? [element("code", "editor-card-value", `= ${value}`)] : []),
    ...(help ? [prose("", help)] : []),
  );
}

export function mistakeCard({ message, help }: Mistake): HTMLElement {
  return element("div", "editor-card", prose("", message), ...(help ? [prose("note", help)] : []));
}
