import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const PACKAGE_FOLDER = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/;

/** Ships the licence of each library that ends up in the bundle. */
const licences: Plugin = {
  name: "licences",
  setup(build): void {
    build.onEnd(({ metafile, outputFiles }) => {
      const inputs = Object.keys(metafile?.inputs ?? {});
      const folders = new Map(
        inputs.flatMap((input) => {
          const [folder, name] = PACKAGE_FOLDER.exec(input) ?? [];
          return folder && name ? [[name, folder]] : [];
        }),
      );
      const texts = [...folders].sort().map(([name, folder]) => {
        const file = readdirSync(folder).find((candidate) => /^licen[cs]e/i.test(candidate));
        if (!file) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
        return `## ${name}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
      });
      const text = texts.join("\n");
      const path = join(build.initialOptions.outdir ?? "dist", "licences.txt");
      outputFiles?.push({ path, text, contents: Buffer.from(text), hash: "" });
    });
  },
};

// All that a Telegram bot on SQLite needs is a devDependency, and so bundled: loading it as separate
// modules would take a third of the start. Our own packages come from source, for a git install.
export default defineConfig({
  entry: ["src/main.ts"],
  tsconfig: "../../tsconfig.json",
  format: "esm",
  target: "node20",
  clean: true,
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
});
