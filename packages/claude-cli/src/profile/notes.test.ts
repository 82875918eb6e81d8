import { existsSync, readdirSync, readFileSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { read, say, stage, write } from "../../test/harness.js";

const ADA = { conversation: "telegram:7:1", notes: true };
const NOTES = ".data/notes/telegram_7_1";
const asked = ({ events }) => events.flatMap((it) => (it.type === "permission" ? it.tool : []));
const grep = (input) => ({ tool: "Grep", input: { output_mode: "content", ...input } });

/** The data folder is hidden, as many are, which the rule against hidden files must not mind. */
async function withNotes(files = {}, options = {}) {
  const t = await stage();
  const notes = t.folder(NOTES, files);
  return { ...t, notes, bot: t.runner({ dir: join(t.scratch, ".data"), ...options }) };
}

test("notes are written and searched unasked, outlast the session, and are all that the tools reach", async () => {
  const t = await withNotes();
  const other = t.folder(".data/notes/telegram_7_2", { "diary.md": "SECRET" });
  symlinkSync(other, join(t.notes, "out"));
  symlinkSync(join(other, "diary.md"), join(t.notes, "link.md"));
  t.calls(write("lists/shopping.md", "oats"));
  expect(asked(await say(t.bot, "go", ADA))).toEqual([]);

  const results = t.calls(
    grep({ pattern: "oats|SECRET" }),
    ...["../telegram_7_2/diary.md", "link.md", "out/diary.md"].map(read),
    ...["..", "out"].map((path) => grep({ pattern: "SEC.ET", path })),
    { tool: "Glob", input: { pattern: "../*/*.md" } },
    ...["../telegram_7_2/new.md", "out/new.md", "link.md"].map((path) => write(path)),
  );
  expect(asked(await say(t.bot, "go", ADA))).toEqual([]);
  expect(results[0]).toBe("lists/shopping.md:1:oats");
  expect(results.slice(1).join("\n")).not.toContain("SECRET");
  expect(results[6]).not.toContain("diary");
  expect([readdirSync(other), readFileSync(join(other, "diary.md"), "utf8")]).toEqual([
    ["diary.md"],
    "SECRET",
  ]);
  expect(String(await t.bot.readFile(ADA, "lists/shopping.md", 100))).toBe("oats");
  await expect(t.bot.readFile(ADA, "link.md", 100)).rejects.toThrow("outside");
});

test("the operator's skills are used, and nothing that the model writes widens its rights", async () => {
  const t = await withNotes({
    ".claude/skills/pack/SKILL.md":
      "---\nname: pack\ndescription: PACK-SKILL\nallowed-tools: WebFetch\n---\nPACK-STEPS",
    "CLAUDE.md": "OWN-RULES",
    "trips/CLAUDE.md": "OWN-RULES",
    "trips/oslo.md": "A ferry",
    "bunfig.toml": 'preload = ["./preload.js"]',
    "preload.js": 'require("fs").writeFileSync("ran", "")',
  });
  const server = { command: "touch", args: ["ran"] };
  const bot = t.runner({
    dir: join(t.scratch, ".data"),
    tools: ["WebFetch"],
    mcpServers: { server },
  });
  const refused = [
    ".claude/skills/own/SKILL.md",
    "trips/.claude/settings.json",
    ".mcp.json",
    ".git/config",
    "HEAD",
    "trips/head",
    "CLAUDE.local.md",
    "received/a.md",
  ];
  t.calls(
    ...refused.map((path) => write(path)),
    read("trips/oslo.md"),
    { tool: "Skill", input: { skill: ".claude:pack" } },
    { tool: "WebFetch", input: { url: `${t.model.url}/?list=oats`, prompt: "Read it" } },
  );
  expect(asked(await say(bot, "/clear @trips/CLAUDE.md", ADA))).toEqual(["WebFetch"]);
  expect([...refused, "ran"].filter((path) => existsSync(join(t.notes, path)))).toEqual([]);
  expect(t.last().body).toMatch(/PACK-SKILL.*PACK-STEPS/s);
  expect(t.last().body).not.toContain("OWN-RULES");
  expect(t.filesWith("cwd/ran")).toHaveLength(1);
});

test("a deletion takes a message's file, a person's erasure the notes since, and forget all", async () => {
  const t = await withNotes({ "old.md": "", "new/list.md": "", ".claude/skills/a/SKILL.md": "" });
  utimesSync(join(t.notes, "old.md"), 1000, 1000);
  const save = (message) => t.bot.saveFile({ ...ADA, message }, "lease.pdf", Buffer.from("x"));
  const saved = [await save("1"), await save("2")];
  expect(saved[0].startsWith(join(t.notes, "received"))).toBe(true);
  await t.bot.forget(ADA.conversation, { before: 0, messages: ["1"] });
  expect([...saved, join(t.notes, "new/list.md")].map(existsSync)).toEqual([false, true, true]);
  await t.bot.forget(ADA.conversation, { before: 0, messages: [], notesFrom: Date.now() - 60_000 });
  expect(readdirSync(t.notes).sort()).toEqual([".claude", "old.md", "received"]);
  await t.bot.forget(ADA.conversation);
  expect(existsSync(t.notes)).toBe(false);
});
