import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { FluentResource } from "@fluent/bundle";
import { messages } from "../build/bundle.mjs";
import { inStudio } from "../build/paths.mjs";

/** The variables that each message and attribute uses. */
function variablesOf(text) {
  const used = (pattern) => [...new Set(JSON.stringify(pattern).match(/(?<="type":"var","name":")[^"]+/g))].sort();
  const { body } = new FluentResource(text);
  // The parser skips what it can't read, and a second message of one name is ignored.
  assert.deepEqual([...new Set(body.map(({ id }) => id))], text.match(/^[\w-]+(?= *=)/gm));
  const entries = body.flatMap(({ id, value, attributes }) => [
    ...(value === null ? [] : [[id, used(value)]]),
    ...Object.entries(attributes).map(([name, pattern]) => [`${id}.${name}`, used(pattern)]),
  ]);
  return Object.fromEntries(entries);
}

test("both languages have the same messages, with the same variables", () => {
  const { en, zh } = messages();
  assert.deepEqual(variablesOf(zh), variablesOf(en));
});

test("every message that the source names is there", () => {
  const known = variablesOf(messages().en);
  const sources = readdirSync(inStudio("src"), { recursive: true }).filter((path) => /\.tsx?$/.test(path));
  const source = sources.map((path) => readFileSync(inStudio(`src/${path}`), "utf8")).join("\n");
  const named = source.match(/(?<=\b(?:t|attempt|Refusal)\(\s*"|notify\(\{\s*id: ")[^"]+/g);
  assert.deepEqual(
    named.filter((id) => !known[id]),
    [],
  );
});
