// Steering with the real CLI. The rules are tested in process, in auto-reply.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inOrder, lastRequest, rigFor } from "./support.js";

test("a message that is sent during a command reaches the model with the command's result, once", async () => {
  const rig = await rigFor("telegram");
  const { model, ada } = rig;
  const workspace = join(rig.dir, "shop");
  mkdirSync(workspace);
  await rig.start({
    claude: { profiles: { project: { workspace, allowedTools: ["Bash"] } } },
    profile: "project",
    channel: { admins: [ada.id] },
  });
  const command = "until [ -f go ]; do sleep 0.1; done";
  model.script(inOrder([{ tool: "Bash", input: { command } }], "It is in lib.", "Welcome."));
  const times = () => lastRequest(rig).body.split("No, put it in lib").length - 1;

  rig.say("Add a helper");
  await model.until(() => model.requests.length === 1);
  rig.say("No, put it in lib");
  await rig.bot.until(() => rig.logged("message") === 2);
  writeFileSync(join(workspace, "go"), "");
  await rig.bot.until(() => rig.logged("turn-ended") === 1);
  await rig.bot.until(() => rig.logged("reply-ended") >= rig.logged("reply"));
  expect(rig.texts().at(-1)).toBe("It is in lib.");
  expect([model.requests.length, times()]).toEqual([2, 1]);

  expect(await rig.ask("Thanks")).toEqual(["Welcome."]);
  expect([rig.logged("turn-started"), times()]).toEqual([2, 1]);
});
