import { defineConfig } from "tsup";

export default defineConfig({
  format: "esm",
  target: "node20",
  dts: true,
  clean: true,
  removeNodeProtocol: false,
  external: ["@photostructure/sqlite"],
});
