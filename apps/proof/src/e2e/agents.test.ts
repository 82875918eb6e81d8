// A bot with several agents, on a scripted one. The real ones are in real-agents.test.ts.

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stage } from "../../../../packages/acp/test/stage.js";
import { rigFor } from "./support.js";

test("a chat moves to another agent, and loses nothing to that agent's faults", async () => {
  const rig = await rigFor("telegram");
  const { agent, plan, views } = await stage();
  const { chat, ada, bob, group } = rig;
  const posted = (part) =>
    chat.until(() => chat.posts(group).find(({ text }) => text.includes(part)));
  const idle = (turns) =>
    rig.bot.until(
      () => rig.logged("turn-ended") >= turns && rig.logged("reply-ended") >= rig.logged("reply"),
    );
  await rig.start({ channel: { admins: [ada.id] } });
  await rig.ask("My cat is Miso");

  const config = {
    limits: { attempts: 3 },
    agents: { other: { ...agent, command: ["./node", agent.command[1]] } },
    channel: { admins: [ada.id], chats: [{ id: group.chat, agent: "other" }] },
  };
  await rig.start(config);
  rig.say("And my dog is Rex");
  await posted("My agent does not start");
  expect((await rig.command(["doctor"])).stdout).toMatch(/FAIL +agent other .*node is missing/);
  symlinkSync(process.execPath, join(rig.dir, "node"));
  await idle(1);
  expect(views[0].history).toMatch(/Miso.*Fine\..*Rex/s);
  expect((await rig.command(["explain", rig.conversation()])).stdout).toContain(
    "fresh session (other-runner: the chat had another agent before)",
  );
  expect(await rig.order(`@${chat.bot.handle} Run this`, bob)).toMatch(/not among those/);

  // OpenCode reports a call as running before it asks. The agent dies in the second payment.
  const own = { rawInput: { command: "pay 7" }, startsFirst: true };
  plan(
    { own },
    { own: { ...own, ends: false } },
    { exit: 1 },
    { own },
    { text: "It may be paid." },
  );
  rig.say("Pay twice");
  await chat.press(await posted("pay 7"), "Always allow", ada);
  await chat.press(await posted("may have run"), "Skip", ada);
  await posted("It may be paid.");
  expect(views.at(-1)).toMatchObject({
    toolResult: "reject_once",
    history: expect.stringContaining("OUTCOME UNKNOWN"),
  });
  await idle(2);
  plan({ own });
  expect(await rig.ask("Pay again")).toEqual(["ok"]);
  expect(views.at(-1).toolResult).toBe("allow_once");

  plan({ exit: 1 }, { exit: 1 }, { exit: 1 });
  expect(await rig.ask("My fish is Bubbles")).toEqual([expect.stringMatching(/went wrong/)]);
  await rig.ask("Who are they?");
  expect(
    views
      .at(-1)
      .prompt.map(({ text }) => text)
      .join(),
  ).toContain("Bubbles");
  expect(JSON.stringify(views)).not.toMatch(new RegExp(`Run this|${chat.token}`));
  await rig.bot.end();

  rig.configure({ ...config, limits: { usdPerDay: 5 } });
  const refused = await rig.command(["run"]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/usdPerDay.*"other"/) });

  rig.configure({ channel: config.channel });
  expect((await rig.command(["run"])).stderr).toMatch(/There is no such agent/);

  rig.configure();
  expect(rig.files("agents")).not.toEqual([]);
  await rig.command(["forget", rig.conversation()]);
  expect(rig.files("agents")).toEqual([]);
});
