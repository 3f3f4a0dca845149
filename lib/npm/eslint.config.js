import javascript from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["eslint.config.js"] },
  javascript.configs.recommended,
  typescript.configs.strictTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
);
