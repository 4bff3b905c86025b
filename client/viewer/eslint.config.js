// For all the TypeScript and JavaScript in the repository. .ci/typescript runs it from the top.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/*.{js,mjs,cjs}"], languageOptions: { globals: globals.node } },
  { files: ["tests/client/viewer/**"], languageOptions: { globals: globals.browser } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["client/viewer/src/**/*.ts"] })),
  {
    files: ["client/viewer/src/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
];
