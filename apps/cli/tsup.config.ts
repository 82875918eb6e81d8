import { defineConfig, type Options } from "tsup";
import { licences } from "../../scripts/licences.js";

// All that a Telegram bot on SQLite needs is a devDependency, and so bundled: loading it as separate
// modules would take a third of the start. Our own packages come from source, for a git install.
const bundle = {
  tsconfig: "../../tsconfig.json",
  format: "esm",
  target: "node20",
  removeNodeProtocol: false,
  external: ["@photostructure/sqlite"],
  esbuildPlugins: [licences],
  // For the bundled CommonJS libraries. grammY's bundle has a variable named `process`.
  banner: {
    js: 'const require = globalThis.process.getBuiltinModule("module").createRequire(import.meta.url);',
  },
  esbuildOptions(options): void {
    options.mainFields = ["module", "main"];
    // Less to parse at each start. Names stay, for stack traces.
    options.minifySyntax = true;
    options.minifyWhitespace = true;
    options.lineLimit = 200;
    // grammY's build for Node and node-fetch carry polyfills of what Node now has built in.
    options.alias = { grammy: "grammy/web", "whatwg-url": "node:url" };
  },
} satisfies Options;

// Code that one command uses goes to every command whose imports can reach it. The transcript
// reader would slow the start of `run`, so its commands are bundled apart.
const READERS = ["audit", "import", "memory"];

export default defineConfig([
  {
    ...bundle,
    entry: ["src/main.ts"],
    external: [...bundle.external, ...READERS.map((name) => `./commands/${name}.js`)],
    clean: ["!commands/**"],
  },
  {
    ...bundle,
    entry: READERS.map((name) => `src/commands/${name}.ts`),
    outDir: "dist/commands",
    clean: true,
  },
]);
