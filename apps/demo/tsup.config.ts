import { defineConfig } from "tsup";

export default defineConfig({
  entry: { main: "src/main.ts", page: "page/main.ts" },
  tsconfig: "../../tsconfig.base.json",
  format: "esm",
  target: "es2022",
  splitting: false,
  clean: true,
  removeNodeProtocol: false,
  publicDir: "page/static",
});
