import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target", "**/.venv"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { ignores: ["crates/pages/assets/**"], languageOptions: { globals: globals.node } },
  { files: ["crates/pages/**"], languageOptions: { globals: globals.browser } },
];
