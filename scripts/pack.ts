import { basename, join } from "node:path";
import { pnpmCommand, run } from "./shell.js";
import { PUBLISHED, ROOT } from "./workspace.js";

/** Where `pack` puts the tarball of a package. */
export const tarball = (dir: string, name: string): string =>
  join(dir, `turnkeeper-${basename(name)}.tgz`);

/** Packs every published package into `dir`, as a release would. */
export async function pack(dir: string): Promise<void> {
  const filters = PUBLISHED.map(({ name }) => `--filter=${name}`);
  await run(ROOT, ...pnpmCommand(), ...filters, "pack", "--out", join(dir, "%s.tgz"));
}
