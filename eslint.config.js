import js from "@eslint/js";

export default [
  js.configs.recommended,
  // The type checker knows the browser's and Node's names, and finds any that is undefined.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  { files: ["reports/page/*.js"], languageOptions: { sourceType: "script" } },
];
