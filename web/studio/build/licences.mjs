import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { inRepository } from "./paths.mjs";

/** Turnwright's licence, and that of each npm package that one of these files belongs to. */
export function licences(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const own = `Turnwright (MIT OR Apache-2.0)\n\n${readFileSync(inRepository("LICENSE-MIT"), "utf8").trim()}`;
  return [own, ...[...folders].sort().map(licenceOf)].join(`\n\n${"-".repeat(72)}\n\n`);
}

function licenceOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  const heading = `${name} ${version} (${license})`;
  if (file) return `${heading}\n\n${readFileSync(join(folder, file), "utf8").trim()}`;
  // Fluent's package names its licence, and leaves out the text.
  if (license !== "Apache-2.0") throw new Error(`${name} has no licence file`);
  return `${heading}\n${author}\n\n${readFileSync(inRepository("LICENSE-APACHE"), "utf8").trim()}`;
}
