import { defineConfig } from "tsup";
import { licences } from "../../scripts/licences.js";

// What a Telegram bot on SQLite needs is listed in devDependencies, and so is bundled, because
// loading it as separate modules would miss the guard on start-up time.
// Our own packages are bundled from source, so that an install from git works.
export default defineConfig({
  entry: ["src/main.ts"],
  tsconfig: "../../tsconfig.json",
  format: "esm",
  target: "node20",
  clean: true,
  removeNodeProtocol: false,
  // node-fetch recognises grammY's AbortSignal by the name of its class.
  keepNames: true,
  esbuildPlugins: [licences],
  esbuildOptions(options): void {
    // node-fetch loads this large stand-in for `URL`, and then uses Node's own.
    options.alias = { "whatwg-url": "node:url" };
  },
  // The bundled CommonJS libraries need `require` for Node's own modules.
  banner: {
    js: 'const require = globalThis.process.getBuiltinModule("module").createRequire(import.meta.url);',
  },
});
