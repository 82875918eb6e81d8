import { existsSync } from "node:fs";
import { defineConfig } from "tsup";

const commands = { soak: "src/soak/main.ts", bench: "src/bench/main.ts" };

// Our own packages are bundled from source, so what they import is among this app's dependencies.
export default defineConfig({
  entry: Object.fromEntries(Object.entries(commands).filter(([, file]) => existsSync(file))),
  tsconfig: "../../tsconfig.json",
  format: "esm",
  target: "node20",
  removeNodeProtocol: false,
  external: ["@photostructure/sqlite", "discord.js", "grammy"],
});
