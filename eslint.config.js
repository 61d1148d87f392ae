import js from "@eslint/js";
import typescript from "typescript-eslint";

const TYPESCRIPT = ["workbench/**/*.ts", "workbench/**/*.tsx"];

export default [
  js.configs.recommended,
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: TYPESCRIPT })),
  // The type checker knows the browser's and Node's names, and finds any that is undefined.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  { files: ["reports/page/*.js"], languageOptions: { sourceType: "script" } },
  {
    files: TYPESCRIPT,
    languageOptions: { parserOptions: { projectService: true } },
    // Users' text stays text.
    rules: { "no-restricted-syntax": ["error", "[name=/^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]"] },
  },
];
