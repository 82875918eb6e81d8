import { defineConfig } from "tsup";
import { licences } from "../../scripts/licences.js";

// What a Telegram bot on SQLite needs is listed in devDependencies, and so is bundled, which makes
// the start a third faster. Our own packages are bundled from source, so that a git install works.
export default defineConfig({
  entry: ["src/main.ts"],
  tsconfig: "../../tsconfig.json",
  format: "esm",
  target: "node20",
  clean: true,
  removeNodeProtocol: false,
  esbuildPlugins: [licences],
  // The bundled CommonJS libraries need `require` for Node's own modules.
  banner: {
    js: 'const require = globalThis.process.getBuiltinModule("module").createRequire(import.meta.url);',
  },
  esbuildOptions(options): void {
    options.mainFields = ["module", "main"];
    // grammY's build for Node and node-fetch carry polyfills of what Node now has built in.
    options.alias = { grammy: "grammy/web", "whatwg-url": "node:url" };
  },
});
