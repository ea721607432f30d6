import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv*/", "tests/feed/"] },
  js.configs.recommended,
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser }, rules: { eqeqeq: ["error", "smart"], "prefer-const": "error" } },
];
