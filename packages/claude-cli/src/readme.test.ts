import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { bundle, stage } from "../test/harness.js";

test("the README's example runs, with the CLI on the PATH and the key in the environment", async () => {
  const t = await stage(({ history, input }) => {
    const name = /My name is (\w+)/.exec(history)?.[1];
    return [{ send: input.endsWith("?") ? `You are ${name}.` : "Hello!", final: true }];
  });
  const readme = readFileSync(new URL("../README.md", import.meta.url), "utf8");
  const [, source] = /<!-- tested -->\s*```ts\n(.+?)```/s.exec(readme);
  const bin = join(t.scratch, "bin");
  mkdirSync(bin);
  symlinkSync(t.pinned.command, join(bin, "claude"));
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [await bundle(source, t.scratch)],
    { cwd: t.scratch, env: { ...t.pinned.env, PATH: bin } },
  );
  expect(stdout).toBe("[lobby] Hello!\n[lobby] You are Ada.\n");
  expect(t.model.requests.map(({ model }) => /sonnet/.test(model))).toEqual([true, true]);
  expect(t.processes()).toEqual([]);
});
