import { fileURLToPath } from "node:url";

export const inStudio = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const inRepository = (path) => inStudio(`../../${path}`);

export const ENGINE = inRepository("target/web/engine/engine_bg.wasm");
export const PAGE = inRepository("target/studio/turnwright-studio.html");
