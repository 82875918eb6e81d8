import { defineConfig } from "tsup";

// Our own packages are bundled from source, so that the command also installs from a git checkout.
export default defineConfig({
  entry: ["src/main.ts"],
  tsconfig: "../../tsconfig.json",
  format: "esm",
  target: "node20",
  clean: true,
  removeNodeProtocol: false,
  external: ["@photostructure/sqlite"],
});
