// Bundles the studio and the engine in target/web/engine into one page, target/studio/turnwright-studio.html.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle } from "./build/bundle.mjs";
import { licences } from "./build/licences.mjs";
import { ENGINE, PAGE, inStudio } from "./build/paths.mjs";

const MOST_BYTES = 10e6;

const { script, style, inputs } = await bundle(inStudio("src/main.tsx"));
// Either would change where a browser finds the end of the script.
if (/<\/script|<!--/i.test(script)) throw new Error("the script can't be put inside a page");

// A browser reads a page that is all ASCII sooner. esbuild escapes all but regular expressions.
const asScript = (text) =>
  text.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
const asHtml = (text) => text.replace(/\P{ASCII}/gu, (letter) => `&#${letter.codePointAt(0)};`);

const parts = {
  style,
  script: asScript(script),
  engine: gzipSync(readFileSync(ENGINE)).toString("base64"),
  licences: asHtml(licences(inputs).replaceAll("&", "&amp;").replaceAll("<", "&lt;")),
};
const page = asHtml(readFileSync(inStudio("page.html"), "utf8")).replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, and may have ${MOST_BYTES}`);

mkdirSync(dirname(PAGE), { recursive: true });
writeFileSync(PAGE, page);
console.log(`${PAGE}: ${(bytes / 1e6).toFixed(1)} MB`);
