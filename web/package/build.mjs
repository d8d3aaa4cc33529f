// Puts the npm package together in target/npm/package, from the engine in target/web/engine. `tsc` adds its types.
import { cpSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const path = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const output = path("target/npm/package");

rmSync(output, { recursive: true, force: true });
for (const platform of ["node", "browser"]) {
  await build({
    entryPoints: ["index", "worker"].map((name) => path(`web/package/src/${platform}/${name}.ts`)),
    outdir: `${output}/${platform}`,
    bundle: true,
    format: "esm",
    platform,
    target: "es2022",
  });
}
const copies = {
  "package.json": "web/package/package.json",
  "README.md": "docs/javascript.md",
  "LICENSE-APACHE": "LICENSE-APACHE",
  "LICENSE-MIT": "LICENSE-MIT",
  "engine.wasm": "target/web/engine/engine_bg.wasm",
};
for (const [name, source] of Object.entries(copies)) cpSync(path(source), `${output}/${name}`);
