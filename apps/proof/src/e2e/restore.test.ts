import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lastRequest, running } from "./support.js";

test("a restored backup runs nothing again, and its paired admin waits for the logged command", async () => {
  const rig = await running("discord");
  const { bob, dir } = rig;
  const code = (await rig.command(["pair"])).stdout.trim();
  expect(await rig.order(code, bob, { chat: bob.id })).toMatch(/^You are an admin now/);
  await rig.ask("Hello");
  expect((await rig.command(["backup", "backups"])).code).toBe(0);
  await rig.ask("deploy now");

  await rig.bot.end();
  rmSync(join(dir, "data"), { recursive: true });
  const [backup] = readdirSync(join(dir, "backups"));
  cpSync(join(dir, "backups", backup), join(dir, "data"), { recursive: true });
  const asked = rig.model.requests.length;
  const bot = await rig.start();
  await bot.until(() => rig.logged("message") > 0);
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
