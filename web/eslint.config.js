import js from "@eslint/js";

// tsc knows the browser's names, so it is the one to find those that are undefined.
export default [
  js.configs.recommended,
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
];
