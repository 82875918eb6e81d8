import { defineConfig } from "tsup";
import { licences } from "./scripts/licences.js";

export default defineConfig({
  format: "esm",
  target: "node20",
  // `pnpm typecheck` checks the types. Checking them again here makes a build half as long again.
  dts: { compilerOptions: { noCheck: true } },
  clean: true,
  removeNodeProtocol: false,
  external: ["@photostructure/sqlite"],
  esbuildPlugins: [licences],
});
