import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const PACKAGE_FOLDER = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/;

function licenceOf(folder: string): string {
  const file = readdirSync(folder).find((candidate) => /^licen[cs]e/i.test(candidate));
  if (!file) throw new Error(`${folder} has no licence file, so it cannot be bundled.`);
  return readFileSync(join(folder, file), "utf8").trim();
}

/** Ships the licence of each library that ends up in the bundle. */
export const licences: Plugin = {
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
      if (folders.size === 0) return;
      const texts = [...folders]
        .sort()
        .map(([name, folder]) => `## ${name}\n\n${licenceOf(folder)}\n`);
      const text = texts.join("\n");
      // pnpm would mistake a file with "licence" in its name for our licence, and leave the real
      // one out.
      const path = join(build.initialOptions.outdir ?? "dist", "third-party.txt");
      outputFiles?.push({ path, text, contents: Buffer.from(text), hash: "" });
    });
  },
};
