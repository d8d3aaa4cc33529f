import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/target", "**/.venv"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.{ts,tsx}"] })),
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { ignores: ["crates/pages/assets/**"], languageOptions: { globals: globals.node } },
  { files: ["crates/pages/**", "web/**", "bench/**"], languageOptions: { globals: globals.browser } },
];
