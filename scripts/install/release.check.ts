// The release as its users get it: published by `release:publish`, and installed by name.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pinnedClaude, startCommand, startModel, startTelegram } from "@turnkeeper/testkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { importedPackages } from "../compiler.js";
import { examplesOf } from "../docs.js";
import { run } from "../shell.js";
import { PUBLISHED, ROOT } from "../workspace.js";
import {
  ANSWER,
  closedAfterTest,
  emptyProject,
  expectCommandToAnswer,
  installNpm,
  namesInTree,
  scratchFolder,
  writeProgram,
} from "./projects.js";
import { publish, startRegistry } from "./registry.js";

const scratch = scratchFolder();
const registry = await startRegistry(scratch);
let tags: string[];
beforeAll(async () => {
  tags = await publish(scratch, registry);
});
afterAll(registry.close);

function exampleOf(name: string, index = 0): string {
  const path = `packages/${name}/README.md`;
  const example = examplesOf({ path, text: readFileSync(join(ROOT, path), "utf8") })[index];
  if (!example) throw new Error(`${path} has no example ${index + 1}.`);
  return example.code;
}

/** Fails if there is nothing to replace, since the example would then call a live service. */
function replaced(code: string, pattern: RegExp, by: string): string {
  expect(code).toMatch(pattern);
  return code.replace(pattern, by);
}

test("every package is published and tagged at its version", () => {
  const expected = PUBLISHED.map(({ name, manifest }) => `${name}@${manifest.version}`);
  expect(tags.toSorted()).toEqual(expected.toSorted());
});

describe.each([10, 12])("with npm %i", (major) => {
  let npm: string;
  beforeAll(async () => {
    npm = await installNpm(scratch, major);
  });

  /** Only our own packages come from the registry on loopback. */
  const npmInstall = (dir: string, ...args: readonly string[]): Promise<string> =>
    run(
      dir,
      npm,
      "install",
      `--@turnkeeper:registry=${registry.url}`,
      "--no-audit",
      "--no-fund",
      ...args,
    );

  test("the command is installed globally, and answers", async () => {
    const dir = emptyProject(scratch);
    await npmInstall(dir, "--global", "--prefix", join(dir, "global"), "@turnkeeper/cli");
    await expectCommandToAnswer(dir, join(dir, "global/bin/turnkeeper"));
  });

  test("core alone runs its README's example", async () => {
    const dir = emptyProject(scratch);
    await npmInstall(dir, "@turnkeeper/core");
    const ours = (await namesInTree(dir)).filter((name) => name.startsWith("@turnkeeper/"));
    expect(ours).toEqual(["@turnkeeper/core"]);
    const printed = await run(
      dir,
      process.execPath,
      writeProgram(dir, "main.js", exampleOf("core")),
    );
    expect(printed).toMatch(/action: 'resume'.*reason: 'private-final'.*'Time\?', 'Noon\.'/s);
  });

  test("auto-reply with one channel runs its README's example", async () => {
    const dir = emptyProject(scratch);
    let code = exampleOf("auto-reply");
    await npmInstall(dir, ...importedPackages(code));
    const model = await closedAfterTest(startModel(() => ANSWER));
    const chat = await closedAfterTest(startTelegram());
    const group = chat.group();
    code = replaced(code, /-100123/, group.chat);
    code = replaced(code, /claudeCli\(\{/, `$& ...${JSON.stringify(pinnedClaude(model, dir))},`);
    code = replaced(code, /new Bot\([^)]*/, `$&, { client: { apiRoot: "${chat.apiRoot}" } }`);
    const env = { TELEGRAM_BOT_TOKEN: chat.token };
    const bot = startCommand(writeProgram(dir, "main.js", code), [], { cwd: dir, env });
    onTestFinished(async () => void (await bot.end()));
    const posts = await Promise.race([
      chat.until(() => chat.posts().length === 2 && chat.posts().map(({ text }) => text)),
      bot.exited.then(({ stderr }) => `The bot ended: ${stderr}`),
    ]);
    expect(posts).toEqual(["We leave at nine.", ANSWER]);
  });

  test.each([3, 4])("the testkit's contract suite runs beside vitest %i", async (vitest) => {
    const dir = emptyProject(scratch);
    // Vite 8, which vitest would bring, does not install with npm 10.
    await npmInstall(dir, `vitest@${vitest}`, "vite@7", "@turnkeeper/testkit");
    const own = readFileSync(join(ROOT, "packages/testkit/src/contracts/runner.test.ts"), "utf8");
    const imports = `import { scriptedRunner } from "@turnkeeper/testkit";
      import { describeRunner } from "@turnkeeper/testkit/contracts";`;
    writeFileSync(join(dir, "runner.test.ts"), replaced(own, /^(import .*\n)+/, imports));
    expect(await run(dir, join(dir, "node_modules/.bin/vitest"), "run")).toMatch(
      /Tests.*\d+ passed/,
    );
  });
});
