import { defineConfig } from "tsup";

// Our own packages are bundled from source, so what they import is among this app's dependencies.
export default defineConfig({
  entry: { soak: "src/soak/main.ts", bench: "src/bench/main.ts" },
  tsconfig: "../../tsconfig.json",
  format: "esm",
  target: "node20",
  removeNodeProtocol: false,
  external: ["@photostructure/sqlite", "discord.js", "grammy"],
});
