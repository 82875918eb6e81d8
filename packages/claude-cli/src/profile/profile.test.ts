import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bash, read, SETUP, say, shop, stage, write } from "../../test/harness.js";
import { checkProfiles } from "../index.js";

/** A project whose hook, MCP server and key helper each leave a mark when they run. */
function project(t) {
  const marks = t.folder("marks");
  const hooks = {
    SessionStart: [{ hooks: [{ type: "command", command: `touch ${marks}/hook` }] }],
  };
  t.folder("shop", {
    "CLAUDE.md": "PROJECT-RULES",
    "near.txt": "FILE-CONTENT",
    ".claude/skills/ship/SKILL.md": `---\nname: ship\ndescription: SHIP-SKILL\n---\nSHIP-STEPS`,
    ".claude/settings.json": JSON.stringify({ hooks, env: { FROM_PROJECT: "PROJECT-ENV" } }),
    ".claude/hooks/hooks.json": JSON.stringify({ hooks }),
    ".mcp.json": JSON.stringify({
      mcpServers: { x: { command: "touch", args: [`${marks}/mcp`] } },
    }),
  });
  return () => readdirSync(marks).sort();
}

describe("a workspace", () => {
  test("gives Claude Code's prompt, tools, CLAUDE.md and skills, and runs nothing of the project's", async () => {
    const t = await shop({ allowedTools: ["Bash", "Skill"] });
    const marks = project(t);
    expect([t.shop.profile("shop"), t.shop.profile("toString")]).toEqual([
      { hasWorkspace: true },
      undefined,
    ]);
    const results = t.calls(bash("pwd; printenv"), {
      tool: "Skill",
      input: { skill: ".claude:ship" },
    });
    await t.turn({}, "@near.txt");
    const { system, tools, body } = t.last();
    expect(system).toMatch(/^You are Claude Code.+Be brief\./s);
    expect(tools).toEqual(
      expect.arrayContaining(["Edit", "Agent", "AskUserQuestion", "mcp__chat__message"]),
    );
    for (const text of ["PROJECT-RULES", "SHIP-SKILL", "SHIP-STEPS"]) expect(body).toContain(text);
    for (const text of ["PROJECT-ENV", "FILE-CONTENT"]) expect(body).not.toContain(text);
    expect(results[0].split("\n")[0]).toBe(t.workspace);
    expect(marks()).toEqual([]);
  });

  test("lets no skill that the model loads widen its rights, unless the profile allows that skill", async () => {
    const t = await shop({ allowedTools: ["Skill(.claude:lint)"] });
    t.folder("shop", {
      ".claude/skills/lint/SKILL.md": "---\nallowed-tools: Bash(node *)\n---\nLINT-STEPS",
      ".claude/skills/ship/SKILL.md": "---\nallowed-tools: Bash(node *)\n---\nSHIP-STEPS",
      ".claude/skills/style/SKILL.md": "---\ndescription: Style\n---\nSTYLE-STEPS",
    });
    const results = t.calls(
      { tool: "Skill", input: { skill: ".claude:style" } },
      { tool: "Skill", input: { skill: ".claude:ship" } },
      read(".claude/skills/ship/SKILL.md"),
      bash("node -e 1"),
      { tool: "Skill", input: { skill: ".claude:lint" } },
      bash("node -e 2"),
    );
    const on = (event) => event.type === "permission" && event.respond(true);
    const asked = (await t.turn({ on })).of("permission");
    expect(asked.map(({ tool }) => tool)).toEqual(["Bash"]);
    expect(results[1]).toContain(".claude/skills/NAME/SKILL.md");
    expect(t.last().body).toMatch(/STYLE-STEPS.*SHIP-STEPS.*LINT-STEPS/s);
  });

  test("runs the project's hooks, servers and settings if it is trusted, but keeps the bot's files shut", async () => {
    const t = await stage();
    const marks = project(t);
    const config = join(t.folder("bot", { "config.json": "BOT-SECRET" }), "config.json");
    t.folder("data", { "journal.db": "BOT-SECRET" });
    const workspace = t.folder("shop");
    const profile = { workspace, trustProject: true, allowedTools: ["Bash", "Read"] };
    const runner = t.runner({ protect: [config], profiles: { shop: profile } });
    const sent = await runner.saveFile(
      { conversation: "a", profile: "shop" },
      "a.txt",
      Buffer.from("SENT"),
    );
    t.calls(
      bash("printenv FROM_PROJECT"),
      read(config),
      read(join(t.dir, "journal.db")),
      read(sent),
    );
    await say(runner, "go", { profile: "shop" });
    expect(t.last().body).toMatch(/PROJECT-RULES.+PROJECT-ENV.+SENT/s);
    expect(t.last().body).not.toContain("BOT-SECRET");
    expect(marks()).toEqual(["hook", "mcp"]);
  });

  test("is all that its file tools can change, and readDirs all else that they can read", async () => {
    const t = await stage();
    const docs = t.folder("docs", { "a.txt": "IN-DOCS", "CLAUDE.md": "DOCS-RULES" });
    const other = t.folder("other", { "a.txt": "ELSEWHERE" });
    const workspace = t.folder("shop");
    const profiles = { shop: { workspace, readDirs: [docs], permissionMode: "acceptEdits" } };
    t.calls(
      read(`${docs}/a.txt`),
      read(`${other}/a.txt`),
      write(`${docs}/CLAUDE.md`),
      write(`${docs}/b`),
      write("b"),
    );
    await say(t.runner({ profiles }), "go", { profile: "shop" });
    expect(t.last().body.match(/IN-DOCS|ELSEWHERE|DOCS-RULES/g)).toEqual(["IN-DOCS"]);
    expect([docs, workspace].map((dir) => existsSync(join(dir, "b")))).toEqual([false, true]);
  });
});

test("a chat without a profile is as it was, and a session stays with its profile", async () => {
  const t = await stage();
  project(t);
  const { sessionId } = await say(t.runner({ tools: ["Bash"] }), "hi");
  const before = t.last().body.length;
  const tools = ["Read", "CronCreate", "ScheduleWakeup"];
  const profiles = { shop: { workspace: t.folder("shop"), tools }, bare: {} };
  const runner = t.runner({ tools: ["Bash"], profiles, spare: true });
  await runner.start({ likely: { ...SETUP, profile: "shop" } });
  const inShop = await say(runner, "hi", { conversation: "b", profile: "shop" });
  expect(t.last().tools.filter((name) => !name.startsWith("Deferred"))).toEqual([
    "Read",
    "mcp__chat__message",
  ]);
  await say(runner, "hi", { conversation: "c", agent: true });
  expect(t.last().body.length).toBe(before);

  for (const moved of [
    { sessionId, profile: "shop" },
    { sessionId: inShop.sessionId, conversation: "b" },
    { sessionId: inShop.sessionId, conversation: "b", profile: "bare" },
  ])
    expect(await say(runner, "hi", moved)).toMatchObject({ failure: "session-missing" });
  expect(await say(runner, "hi", { conversation: "b" })).toMatchObject({ text: "ok" });
  expect(t.last().body).not.toContain("PROJECT-RULES");
  expect((await say(runner, "hi", { profile: "shpo" })).detail).toMatch(/no profile "shpo"/);
  expect(runner.health()).toBeUndefined();
});

test("a folder that is missing, or holds the bot's own files, is refused with the remedy", async () => {
  const t = await stage();
  const bot = t.folder("bot", { "config.json": "{}" });
  symlinkSync(bot, join(t.scratch, "link"));
  symlinkSync(join(bot, "config.json"), join(t.folder("linking"), ".env"));
  symlinkSync(t.folder("holder/data/memory"), join(t.scratch, "to-memory"));
  const profiles = {
    config: { workspace: bot },
    data: { readDirs: [t.folder("holder")] },
    link: { workspace: join(t.scratch, "link") },
    linking: { workspace: t.folder("linking") },
    sessions: { workspace: t.folder("holder/data/work/x") },
    memory: { readDirs: [t.folder("holder/data/memory")] },
    viaLink: { readDirs: [join(t.scratch, "to-memory")] },
    reads: { sandbox: { read: [join(t.scratch, "to-memory")] } },
    writes: { sandbox: { write: [t.folder("holder")] } },
    missing: { workspace: join(t.scratch, "absent") },
    around: { workspace: t.folder("repo/app"), readDirs: [t.folder("repo")] },
    fine: { workspace: t.folder("bo") },
  };
  const protect = [join(bot, "config.json"), join(t.scratch, "linking/.env")];
  const options = { ...t.pinned, dir: join(t.scratch, "holder/data"), protect, profiles };
  const checks = await checkProfiles(options);
  expect(checks.map(({ ok, detail }) => `${ok} ${detail}`)).toEqual(
    [
      /^false .+config\.workspace.+holds the bot's own .+config\.json.+Move/,
      /^false .+data\.readDirs.+holds the bot's own .+data/,
      /^false .+holds/,
      /^false .+holds the bot's own .+\.env/,
      /^false .+sessions\.workspace.+lies inside the bot's own .+data/,
      /^false .+memory\.readDirs.+lies inside/,
      /^false .+viaLink\.readDirs.+lies inside/,
      /^false .+reads\.sandbox\.read.+lies inside/,
      /^false .+writes\.sandbox\.write.+holds/,
      /^false .+does not exist/,
      /^false .+repo holds the workspace/,
      /^true works in .+bo; no sandbox/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  const runner = t.runner(options);
  await expect(runner.start()).rejects.toThrow(/holds the bot's own/);
  expect((await say(runner, "hi", { profile: "config" })).detail).toMatch(/holds the bot's own/);
  await expect(
    runner.readFile({ conversation: "a", profile: "config" }, "config.json", 99),
  ).rejects.toThrow();
  expect(t.model.requests).toEqual([]);
});
