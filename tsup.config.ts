import { defineConfig } from "tsup";
import { licences } from "./scripts/licences.js";

export default defineConfig({
  format: "esm",
  target: "node20",
  dts: true,
  clean: true,
  removeNodeProtocol: false,
  external: ["@photostructure/sqlite"],
  esbuildPlugins: [licences],
});
