import { readFileSync, readdirSync } from "node:fs";
import { build } from "esbuild";
import { inRepository, inStudio } from "./paths.mjs";

/** Each language's Fluent files, as one text. */
export function messages() {
  const read = (language) =>
    readdirSync(inStudio(`locales/${language}`))
      .sort()
      .map((name) => readFileSync(inStudio(`locales/${language}/${name}`), "utf8"))
      .join("\n");
  return Object.fromEntries(readdirSync(inStudio("locales")).map((language) => [language, read(language)]));
}

/** The files of templates/, by their names. */
function templates() {
  const names = readdirSync(inRepository("templates")).filter((name) => /\.(toml|json)$/.test(name));
  return Object.fromEntries(
    names.sort().map((name) => [name, readFileSync(inRepository(`templates/${name}`), "utf8")]),
  );
}

/** The modules of src/generated.d.ts. */
const GENERATED = {
  messages,
  templates,
  worker: async () => (await bundle(inRepository("web/package/src/browser/worker.ts"))).script,
  "frame-script": async () => (await bundle(inStudio("src/frame/inside.ts"))).script,
};

const generated = {
  name: "generated",
  setup(build) {
    build.onResolve({ filter: /^generated:/ }, ({ path }) => ({ path: path.split(":")[1], namespace: "generated" }));
    build.onLoad({ filter: /./, namespace: "generated" }, async ({ path }) => ({
      contents: JSON.stringify(await GENERATED[path]()),
      loader: "json",
    }));
  },
};

/** One classic script and its CSS, with the paths of the files that went into them. */
export async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    tsconfig: inStudio("tsconfig.json"),
    outdir: "out",
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    format: "iife",
    target: ["chrome123", "firefox128", "safari17.5"],
    // The engine's bindings look for their module beside them only when they are given none.
    define: { "import.meta.url": '""' },
    plugins: [generated],
  });
  const output = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { script: output(".js"), style: output(".css"), inputs: Object.keys(metafile.inputs) };
}
