import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";

export const ROOT: string = resolve(import.meta.dirname, "..");

const strings = z.record(z.string(), z.string()).default({});
const manifestSchema = z.looseObject({
  name: z.string(),
  version: z.string(),
  private: z.boolean().default(false),
  exports: z
    .record(z.string(), z.union([z.string(), z.object({ types: z.string(), default: z.string() })]))
    .default({}),
  dependencies: strings,
  optionalDependencies: strings,
  peerDependencies: strings,
  devDependencies: strings,
});
export type Manifest = z.infer<typeof manifestSchema>;

export const readManifest = (dir: string): Manifest =>
  manifestSchema.parse(JSON.parse(readFileSync(join(dir, "package.json"), "utf8")));

export interface Package {
  name: string;
  dir: string;
  manifest: Manifest;
}

export const PACKAGES: readonly Package[] = ["packages", "apps"]
  .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(ROOT, group, name)))
  .filter((dir) => existsSync(join(dir, "package.json")))
  .map((dir) => {
    const manifest = readManifest(dir);
    return { name: manifest.name, dir, manifest };
  });

export const PUBLISHED: readonly Package[] = PACKAGES.filter(({ manifest }) => !manifest.private);

export interface Entry {
  specifier: string;
  declarations: string;
}

/** What users may import. `internal` is shared only by our packages, at one exact version. */
export const PUBLIC_ENTRIES: readonly Entry[] = PUBLISHED.flatMap(({ name, dir, manifest }) =>
  Object.entries(manifest.exports).flatMap(([path, target]) =>
    typeof target === "string" || path === "./internal"
      ? []
      : [{ specifier: name + path.slice(1), declarations: join(dir, target.types) }],
  ),
);
