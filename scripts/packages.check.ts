import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { importedPackages } from "./compiler.js";
import { pack, tarball } from "./pack.js";
import { run } from "./shell.js";
import { PACKAGES, PUBLISHED, ROOT, readManifest } from "./workspace.js";

const scratch = mkdtempSync(join(tmpdir(), "turnkeeper-pack-"));
const root = readManifest(ROOT);
beforeAll(() => pack(scratch));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const filesIn = (dir: string): string[] =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(dir.length + 1));

const importsOf = (dir: string, files: readonly string[]): string[] => [
  ...new Set(files.flatMap((file) => importedPackages(readFileSync(join(dir, file), "utf8")))),
];

test("the root package, which a git install gives, matches the command's", () => {
  const { version, dependencies, optionalDependencies } = readManifest(join(ROOT, "apps/cli"));
  expect(root.version).toBe(version);
  expect(root.dependencies).toEqual(dependencies);
  expect(root.optionalDependencies).toEqual(optionalDependencies);
});

// turbo uses these declarations to rebuild a bundle when a package inside it changes.
test.each(PACKAGES)("$name declares each package of ours that it builds on", (own) => {
  const { dependencies, devDependencies } = own.manifest;
  const sources = filesIn(join(own.dir, "src")).filter((file) => /(?<!\.test)\.ts$/.test(file));
  const built = importsOf(join(own.dir, "src"), sources).filter((name) =>
    name.startsWith("@turnkeeper/"),
  );
  expect(built.filter((name) => !(name in { ...dependencies, ...devDependencies }))).toEqual([]);
});

describe.each(PUBLISHED)("the tarball of $name", ({ name }) => {
  const file = tarball(scratch, name);
  const dir = join(scratch, basename(name));
  beforeAll(async () => {
    mkdirSync(dir);
    await run(dir, "tar", "-xzf", file, "--strip-components=1");
  });

  test("holds the build, a README and the licence, and nothing else", () => {
    const extras = filesIn(dir).filter(
      (path) => !/^(dist\/[\w-]+\.(js|d\.ts|txt)|(package|openclaw\.plugin)\.json)$/.test(path),
    );
    expect(extras.sort()).toEqual(["LICENSE", "README.md"]);
  });

  test("has the shared metadata, and names our other packages by its own version", () => {
    const manifest = readManifest(dir);
    expect(manifest).toMatchObject({
      version: root.version,
      license: root.license,
      engines: root.engines,
      keywords: expect.arrayContaining(["turnkeeper"]),
    });
    const ours = (ranges: Record<string, string>) =>
      Object.entries(ranges).filter(([other]) => other.startsWith("@turnkeeper/"));
    for (const [, range] of ours(manifest.dependencies)) expect(range).toBe(manifest.version);
    // An adapter uses only core's public API, which later releases keep. Given an exact peer,
    // changesets would make every release a major one.
    for (const [, range] of ours(manifest.peerDependencies))
      expect(range).toBe(`>=${manifest.version}`);
  });

  test("imports only what it declares", () => {
    const { dependencies, optionalDependencies, peerDependencies } = readManifest(dir);
    // OpenClaw hands its own modules to a plugin.
    const host = name === "@turnkeeper/openclaw" && { openclaw: "" };
    const declared = { ...dependencies, ...optionalDependencies, ...peerDependencies, ...host };
    const code = filesIn(dir).filter((path) => path.startsWith("dist/"));
    expect(code).not.toEqual([]);
    expect(importsOf(dir, code).filter((other) => !(other in declared))).toEqual([]);
  });

  test("passes publint", async () => {
    const { messages, pkg } = await publint({ pkgDir: dir, pack: false, strict: true });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  // The command has nothing to import, and so no types.
  if (name !== "@turnkeeper/cli")
    test("passes attw, as ESM only", async () => {
      const attw = join(import.meta.dirname, "node_modules/.bin/attw");
      const report = await run(dir, attw, file, "--profile=esm-only", "--no-definitely-typed");
      expect(report).toMatch(/node16 \(from ESM\).*🟢/);
    });
});
