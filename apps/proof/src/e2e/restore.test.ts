import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { lastRequest, running } from "./support.js";

test("a restored backup runs nothing again, and its paired admin waits for the logged command", async () => {
  const rig = await running("discord");
  const { bob, dir } = rig;
  const code = (await rig.command(["pair"])).stdout.trim();
  expect(await rig.order(code, bob, { chat: bob.id })).toMatch(/^You are an admin now/);
  await rig.ask("Hello");
  expect((await rig.command(["backup", "backup"])).code).toBe(0);
  await rig.ask("deploy now");
  // Discord's clock is compared with ours to the second, so the restore must come a second later.
  const askedAt = Date.now();
  await vi.waitUntil(() => Date.now() > askedAt + 1000, { timeout: 5000 });

  await rig.bot.end();
  rmSync(join(dir, "data"), { recursive: true });
  cpSync(join(dir, "backup"), join(dir, "data"), { recursive: true });
  const asked = rig.model.requests.length;
  const bot = await rig.start();
  await bot.until(() => rig.logged("reply-ended") > 0);
  expect(rig.texts().at(-1)).toMatch(/^I was restored from a backup/);
  expect(await rig.order("/mode plan", bob)).toBe("Only an admin can do that.");
  await rig.ask("What did I ask for?");
  expect(rig.model.requests).toHaveLength(asked + 1);
  expect(lastRequest(rig).history).toContain("deploy now");

  const [, command] = /`turnkeeper ([\w-]+)`/.exec(
    bot.log.find((it) => it.event === "restored").msg,
  );
  expect((await rig.command([command])).stdout).toContain(`Paired admins: ${bob.id}`);
  await rig.start();
  expect(await rig.order("/mode plan", bob)).toMatch(/^Mode: plan/);
});
