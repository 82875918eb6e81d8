import { expect, test } from "vitest";
import { stage } from "../../test/harness.js";
import { checkProfiles } from "../index.js";
import { sandboxAdvice } from "./sandbox-advice.js";

test("a hidden repository is met with the workspace's key, and never with sandbox.write", () => {
  const output = "fatal: not a git repository (or any parent up to mount point /srv/shop)";
  const advice = sandboxAdvice(output, true);
  expect(advice).toMatch(/set workspace to the repository's top folder/);
  expect(advice).not.toMatch(/can add/);
});

test.runIf(process.platform === "linux")(
  "the check of a sandboxed subfolder says that commands cannot use git there",
  async () => {
    const t = await stage();
    const top = t.folder("shop", { ".git/HEAD": "ref: refs/heads/main\n" });
    const profiles = { web: { workspace: t.folder("shop/web"), sandbox: true } };
    const [{ ok, detail }] = await checkProfiles({ ...t.pinned, dir: t.dir, profiles });
    expect(ok).toBe(true);
    expect(detail).toContain(`commands cannot use git unless workspace is ${top}`);
  },
);
