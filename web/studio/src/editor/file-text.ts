/** A file's bytes and the text that the editor shows. An edit changes no byte but those that it must. */

import type { ChangeSet, ChangeSpec, Text } from "@codemirror/state";

const BYTE_ORDER_MARK = "\ufeff";

/** The text with its byte-order mark and its line ends, unless it is not UTF-8. */
export function rawText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes).replace(/\r(?!\n)/g, "\n");
  } catch {
    return undefined;
  }
}

/** The text as the editor holds it. */
export function plainText(raw: string): string {
  return raw.slice(raw.startsWith(BYTE_ORDER_MARK) ? 1 : 0).replaceAll("\r\n", "\n");
}

/** Makes changes to the plain text in the raw one. New lines end as its first does. */
export function withChanges(raw: string, changes: ChangeSet): string {
  const lineEnd = /\r?\n/.exec(raw)?.[0] ?? "\n";
  let [plainAt, rawAt] = [0, raw.startsWith(BYTE_ORDER_MARK) ? 1 : 0];
  const advanceTo = (offset: number): number => {
    for (; plainAt < offset; plainAt++) rawAt += raw[rawAt] === "\r" ? 2 : 1;
    return rawAt;
  };
  let [changed, copied] = ["", 0];
  changes.iterChanges((from, to, _fromAfter, _toAfter, inserted) => {
    changed += raw.slice(copied, advanceTo(from)) + inserted.sliceString(0, inserted.length, lineEnd);
    copied = advanceTo(to);
  });
  return changed + raw.slice(copied);
}

/** The changes that turn `doc` into `text`. They leave the line at `cursor` alone, if `text` still has it. */
export function changesTo(doc: Text, text: string, cursor: number): ChangeSpec[] {
  const [line, lines] = [doc.lineAt(cursor), text.split("\n")];
  const distance = (index: number): number => Math.abs(index + 1 - line.number);
  const alike = lines.flatMap((other, index) => (other === line.text ? [index] : []));
  const index = alike.sort((a, b) => distance(a) - distance(b))[0] ?? Math.min(line.number, lines.length) - 1;
  const from = lines.slice(0, index).reduce((length, other) => length + other.length + 1, 0);
  const to = from + (lines[index]?.length ?? 0);
  return [
    difference(0, doc.sliceString(0, line.from), text.slice(0, from)),
    difference(line.from, line.text, text.slice(from, to)),
    difference(line.to, doc.sliceString(line.to), text.slice(to)),
  ];
}

/** One change, without what the two texts start and end with. */
function difference(offset: number, old: string, text: string): ChangeSpec {
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: offset + head, to: offset + old.length - tail, insert: text.slice(head, text.length - tail) };
}
