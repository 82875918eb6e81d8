import { basename, join } from "node:path";
import { run } from "./shell.js";
import { PUBLISHED, ROOT } from "./workspace.js";

/** Where `pack` puts the tarball of a package. */
export const tarball = (dir: string, name: string): string => join(dir, `${basename(name)}.tgz`);

/** Packs every published package into `dir`, as a release would. */
export async function pack(dir: string): Promise<void> {
  const pnpm = process.env.npm_execpath;
  if (!pnpm?.includes("pnpm")) throw new Error("Only pnpm can pack these. Run `pnpm check`.");
  // pnpm is a script when it comes from npm, and else a program of its own.
  const [program, ...script]: [string, ...string[]] = /\.[cm]?js$/.test(pnpm)
    ? [process.execPath, pnpm]
    : [pnpm];
  for (const { name } of PUBLISHED)
    await run(ROOT, program, ...script, "--filter", name, "pack", "--out", tarball(dir, name));
}
