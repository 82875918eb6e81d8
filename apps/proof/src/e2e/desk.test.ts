// docs/desk.md, with the real CLI on both sides. The rules are tested in `packages/auto-reply`.

import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pinnedClaude } from "@turnkeeper/testkit";
import { expect, test, vi } from "vitest";
import { filesUnder } from "../live-files.js";
import { MAIN } from "../rig.js";
import { inOrder, lastRequest, occurrences, rigFor } from "./support.js";
import { openTerminal, personalSetup } from "./terminal.js";

const SKILL = `---
description: Ships the shop
disable-model-invocation: true
allowed-tools: Bash(node *)
---
Deploy to $ARGUMENTS now.`;

const echo = ({ input }) => `Done with ${input.match(/\w+-task/g)?.at(-1)}.`;

async function startProject() {
  const rig = await rigFor("telegram");
  const workspace = join(realpathSync(rig.dir), "shop");
  const skill = join(workspace, ".claude/skills/ship/SKILL.md");
  mkdirSync(dirname(skill), { recursive: true });
  writeFileSync(skill, SKILL);
  const env = await personalSetup(rig, workspace);
  const config = {
    claude: { env, profiles: { shop: { workspace } } },
    channel: { admins: [rig.ada.id] },
  };
  rig.model.script(echo);
  await rig.start(config);
  await rig.order("/project shop");
  const posted = (part) =>
    rig.chat.until(() => rig.chat.posts().findLast(({ text }) => text.includes(part)));
  const turnkeeper = (name) =>
    openTerminal([process.execPath, MAIN, name, rig.conversation()], {
      cwd: rig.dir,
      env: { HOME: env.HOME },
    });
  return { rig, workspace, env, config, posted, turnkeeper };
}

const onLinux = test.runIf(process.platform === "linux");

onLinux(
  "a session goes to the desk, and comes back from a closed and a killed terminal",
  async () => {
    const { rig, workspace, config, posted, turnkeeper } = await startProject();
    expect(await rig.order("/help")).toContain("/ship: Ships the shop");
    await rig.order("/effort low");
    rig.model.script(
      inOrder([{ tool: "Bash", input: { command: "node -e 1" } }], "Not shipped.", echo),
    );
    rig.say("/ship staging", { mention: false });
    await rig.chat.press(await posted("May I run"), "Deny", rig.ada);
    await posted("Not shipped.");
    expect(lastRequest(rig).history).toContain("Deploy to staging now.");

    const first = turnkeeper("desk");
    await first.shows("Not shipped.");
    await first.type("first-task");
    await first.shows("Done with first-task.");
    expect(lastRequest(rig).body).toContain(`orking directory: ${workspace}`);
    await first.type("/clear");
    await vi.waitFor(() => expect(rig.files("work").join()).toContain("/cleared"), {
      timeout: 40_000,
    });
    await first.type("cleared-task");
    await first.shows("Done with cleared-task.");
    await rig.start(config);
    rig.say("waiting-task");
    await posted("your message waits");
    expect(await rig.command(["desk", rig.conversation()])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Another terminal has this session"),
    });
    first.close();
    await posted("Done with waiting-task.");
    for (const task of ["first-task", "cleared-task"])
      expect(occurrences(lastRequest(rig).history, task)).toBe(2);
    expect(JSON.parse(lastRequest(rig).body).output_config.effort).toBe("low");

    await rig.bot.end();
    const second = turnkeeper("desk");
    await second.shows("Done with waiting-task.");
    await second.type("second-task");
    const [transcript] = rig.files("claude/projects").filter((file) => file.endsWith(".jsonl"));
    await vi.waitFor(
      () => expect(readFileSync(transcript, "utf8")).toContain("Done with second-task."),
      { timeout: 40_000 },
    );
    const { holder } = JSON.parse(readFileSync(rig.files("work/desks")[0], "utf8"));
    process.kill(holder.pid, "SIGKILL");
    await rig.start(config);
    rig.say("last-task");
    await posted("Done with last-task.");
    expect(occurrences(lastRequest(rig).history, "second-task")).toBe(2);

    await rig.order("/new");
    for (const task of ["first-task", "cleared-task", "second-task"])
      expect(occurrences(rig.memory().join(), task)).toBe(2);
    rig.model.script(
      inOrder([{ tool: "mcp__chat__recall", input: { query: "second" } }], "Found."),
    );
    await rig.ask("Look it up");
    expect(occurrences(lastRequest(rig).toolResults.join(), "Done with second-task.")).toBe(1);
  },
);

onLinux("a terminal's session is adopted as a copy, and /resume goes back", async () => {
  const { rig, workspace, env, posted, turnkeeper } = await startProject();
  await rig.ask("chat-task");
  const own = openTerminal([pinnedClaude(rig.model, rig.dir).command, "own-task"], {
    cwd: workspace,
    env,
  });
  await own.shows("Done with own-task.");
  await own.type("/exit");
  await own.exited;
  const [file] = filesUnder(join(env.HOME, ".claude/projects")).filter((it) =>
    it.endsWith(".jsonl"),
  );
  const original = readFileSync(file, "utf8");

  const adopt = turnkeeper("adopt");
  await adopt.shows(`own-task ${file} Type a number`);
  await adopt.type("1");
  await adopt.shows("has 2 new messages");
  expect(await adopt.exited).toBe(0);
  await rig.ask("next-task");
  expect(lastRequest(rig).messages[1]).toEqual({ role: "assistant", text: "Done with own-task." });
  expect(readFileSync(file, "utf8")).toBe(original);

  expect(await rig.order("/resume")).toContain("chat-task");
  await rig.ask("back-task");
  expect(lastRequest(rig).messages[1]).toEqual({ role: "assistant", text: "Done with chat-task." });
  expect(lastRequest(rig).history).not.toMatch(/own-task|next-task/);

  const desk = turnkeeper("desk");
  await desk.shows("Done with back-task.");
  rig.say("/stop", { mention: false });
  await posted("I am closing the terminal");
  await desk.shows("The chat has its session back, with 0 new messages.");
  await rig.order("/new");
  for (const task of ["chat-task", "own-task", "next-task", "back-task"])
    expect(occurrences(rig.memory().join(), task)).toBe(2);
});
