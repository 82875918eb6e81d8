import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readSkills } from "./skills.js";

function projectWith(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "skills-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, "shop/.claude", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  return join(root, "shop");
}

const listed = async (project) =>
  (await readSkills(project)).map(({ name, description }) => `${name}: ${description}`);

test("skills and commands are listed, but not those for the model alone", async () => {
  const project = projectWith({
    "skills/ship/SKILL.md": "---\ndescription: >\n  Ships\n  it\n---\nShip.",
    "skills/style/SKILL.md": "---\nuser-invocable: false\n---\nTabs.",
    "commands/ship.md": "An older one",
    "commands/db/reset.md": "# Reset the data\nDrop it.",
  });
  expect(await listed(project)).toEqual(["ship: Ships it", "db:reset: Reset the data"]);
});

const HEADED = "---\ndescription: Fixes it\nargument-hint: [id] [how]\n---\nFix $ARGUMENTS.";

test.each([
  ["as typed", HEADED],
  ["with a BOM and CRLF", `\ufeff${HEADED.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", Buffer.from(`\ufeff${HEADED}`, "utf16le")],
])("a file is read %s", async (_, content) => {
  const [skill] = await readSkills(projectWith({ "commands/fix.md": content }));
  expect([skill.description, skill.instructions("12")]).toEqual(["Fixes it", "Fix 12."]);
});

test("a description with a colon, which is not YAML, is still read", async () => {
  const text = "---\ndescription: Use when: it is red\nuser-invocable: true\n---\nFix.";
  expect(await listed(projectWith({ "commands/fix.md": text }))).toEqual([
    "fix: Use when: it is red",
  ]);
});

test.each([
  ["$0 then $ARGUMENTS[1], $2 in $HOME", 'a "b c"', "a then b c, $2 in $HOME"],
  ["---\narguments: [id, how]\n---\n$id:$how", "7", "7:"],
  ["Say $ARGUMENTS", "$0 $& @.env", "Say $0 $& @.env"],
  ["Fix it.", "now", "Fix it.\n\nARGUMENTS: now"],
])("%j with %j", async (text, argument, expected) => {
  const [skill] = await readSkills(projectWith({ "commands/fix.md": text }));
  expect(skill.instructions(argument)).toBe(expected);
});

test("a link is followed only to Markdown in the project", async () => {
  const project = projectWith({
    "../.env": "KEY=1",
    "../docs/fix.md": "Fix",
    "../../private.md": "Private",
    "commands/own.md": "Own",
  });
  for (const [name, target] of [
    ["env", ".env"],
    ["fix", "docs/fix.md"],
    ["private", "../private.md"],
  ])
    symlinkSync(join(project, target), join(project, `.claude/commands/${name}.md`));
  expect(await listed(project)).toEqual(["fix: Fix", "own: Own"]);
});
