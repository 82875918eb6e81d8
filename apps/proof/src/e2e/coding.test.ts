// docs/coding.md, followed as a new user would. The rules are tested in `../engine`.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import { expect, onTestFinished, test } from "vitest";
import { inOrder, lastRequest, never, rigFor } from "./support.js";

const page = readFileSync(new URL("../../../../docs/coding.md", import.meta.url), "utf8");
const { telegram: _, ...documented } = JSON.parse(
  /<!-- tested -->\n```json\n(.*?)```/s.exec(page)[1],
);

/** Its tests wait for the file `go`. */
function createProject(dir) {
  const files = {
    "CLAUDE.md": "Prices are in cents.\n",
    "cart.js": "// The cart.\nexport const total = (a, b) => a - b;\n",
    "test.sh": "until [ -f go ]; do sleep 0.1; done\ngrep -q 'a + b' cart.js\n",
  };
  mkdirSync(dir);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
  const env = { PATH: process.env.PATH };
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["-c", "user.name=Ada", "-c", "user.email=ada@example.com", "commit", "-qm", "One"],
  ])
    execFileSync("git", args, { cwd: dir, env });
}

const call = (tool, input) => [{ tool, input }];

async function codeFromChat(platform, { sandbox, database }) {
  const rig = await rigFor(platform);
  const { chat, model, ada } = rig;
  const workspace = join(rig.dir, "shop");
  createProject(workspace);
  const project = { ...documented.claude.profiles.project, workspace, sandbox };
  const config = {
    ...documented,
    claude: { ...documented.claude, profiles: { project } },
    channel: { chats: [] },
    database,
  };
  const direct = { chat: ada.id };
  const say = (text, said) => rig.say(text, { mention: false, ...said }, direct);
  const posted = (part) =>
    chat.until(() => chat.posts().findLast(({ text }) => text.includes(part)));
  async function killAndRestart() {
    // A send that is cut short may show twice, which is not what this is about.
    await rig.bot.until(() => rig.logged("reply-ended") >= rig.logged("reply"));
    await rig.bot.end("SIGKILL");
    await rig.start(config);
  }

  rig.configure(config);
  const { stdout: code } = await rig.command(["pair"]);
  await rig.start(config);
  say(code.trim());
  await posted("You are an admin");

  const file_path = join(workspace, "cart.js");
  const options = ["Add", "Multiply"].map((label) => ({ label, description: `${label} them` }));
  const questions = [
    { question: "What should it do?", header: "Total", multiSelect: false, options },
  ];
  const read = call("Read", { file_path });
  const edit = call("Edit", { file_path, old_string: "a - b", new_string: "a + b" });
  const readLog = ({ input }) => call("Read", { file_path: /saved-as="(.*?)"/.exec(input)[1] });
  model.script(inOrder(readLog, call("AskUserQuestion", { questions }), read, edit));
  const data = Buffer.from("total(2, 1) gave 1");
  say("Fix the total", { files: [{ name: "error.log", mimeType: "text/plain", data }] });
  const question = await posted("What should it do?");
  expect(lastRequest(rig).body).toContain("Prices are in cents.");
  expect(lastRequest(rig).toolResults.join()).toContain("total(2, 1) gave 1");
  await chat.press(question, "Add", ada);
  const approval = await posted(" // The cart.\n-export const total = (a, b) => a - b;\n+export");
  expect(approval.text).toContain("cart.js");
  expect(approval.text).not.toContain(workspace);
  expect(lastRequest(rig).history).toContain('"What should it do?"="Add"');

  model.script(inOrder(read, edit, "Fixed it."));
  await killAndRestart();
  expect(await chat.press(approval, "Allow", ada)).toBe("Allowed.");
  await posted("Fixed it.");

  const tests = call("Bash", {
    command: "sh test.sh",
    description: "Test",
    run_in_background: true,
  });
  model.script(inOrder(tests, "They are running.", "They pass."));
  say("Run the tests");
  if (!sandbox) await chat.press(await posted("Bash(sh test.sh"), "Always allow", ada);
  await posted("They are running.");
  writeFileSync(join(workspace, "go"), "");
  await posted("They pass.");
  expect(lastRequest(rig).body).toContain("exit code 0");

  rmSync(join(workspace, "go"));
  model.script(inOrder(tests, "Running again."));
  say("Once more");
  await posted("Running again.");
  await killAndRestart();
  await posted("work in the background was cut short");

  const files = [{ path: "fix.patch" }];
  const send = call("mcp__chat__message", { text: "Here it is.", final: true, files });
  model.script(inOrder(call("Bash", { command: "git diff > fix.patch" }), send));
  say("Send me the patch");
  if (!sandbox) await chat.press(await posted("git diff > fix.patch"), "Allow", ada);
  const { file } = await chat.until(() => chat.posts().find((post) => post.file));
  expect(file.name).toBe("fix.patch");
  expect(String(Buffer.from(file.data))).toContain("+export const total = (a, b) => a + b;");

  say("/undo");
  await chat.press(await posted("Take back"), "Undo", ada);
  await posted("Undone.");
  expect(existsSync(join(workspace, "fix.patch"))).toBe(false);

  // A slow machine has had status posts.
  await chat.until(() => !rig.texts(direct).some((text) => text.startsWith("Working")));
  const texts = rig.texts(direct);
  expect(texts.filter((text) => text.startsWith("May I run"))).toHaveLength(sandbox ? 1 : 3);
  expect(new Set(texts).size).toBe(texts.length);
}

test("on Telegram with SQLite, in a sandbox", () =>
  codeFromChat("telegram", { sandbox: process.platform === "linux" }));

test.runIf(postgresForTests("coding on PostgreSQL"))("on Discord with PostgreSQL", async () => {
  const server = await startPostgres();
  onTestFinished(() => server.close());
  await codeFromChat("discord", { sandbox: false, database: await server.createDatabase() });
});

test("two topics work side by side, and a turn that a kill cut in two is undone", async () => {
  const rig = await rigFor("telegram");
  const { chat, model, ada } = rig;
  const workspace = join(rig.dir, "shop");
  createProject(workspace);
  const project = {
    workspace,
    worktrees: true,
    sandbox: process.platform === "linux",
    allowedTools: ["Bash"],
  };
  const config = {
    profile: "project",
    claude: { profiles: { project } },
    channel: { admins: [ada.id] },
  };
  const [one, two] = [chat.thread(rig.group), chat.thread(rig.group)];
  const git = (...args) =>
    execFileSync("git", args, {
      cwd: workspace,
      env: { PATH: process.env.PATH },
      encoding: "utf8",
    });
  const bash = (command) => call("Bash", { command });
  await rig.start(config);

  model.script(inOrder(bash("echo tax > tax.js && git add -A && git commit -qm Tax"), "Added."));
  await rig.ask("Add the tax", {}, one);

  const hung = model.requests.length + 2;
  model.script(inOrder(bash("pwd; rm test.sh; sed -i 's/a - b/a + b/' cart.js"), never));
  rig.say("Fix the total", {}, two);
  await model.until(() => model.requests.length === hung);
  const [folder] = lastRequest(rig).toolResults.at(-1).split("\n");
  await rig.bot.end("SIGKILL");
  model.script(inOrder(bash("echo done > notes.md; git push; true"), "Fixed."));
  await rig.start(config);
  await rig.bot.until(
    () => rig.logged("turn-ended") > 0 && rig.logged("reply-ended") >= rig.logged("reply"),
  );
  await chat.until(() => !rig.texts(two).some((text) => text.startsWith("Working")));

  writeFileSync(join(folder, "CLAUDE.md"), "Ada's own edit.\n");
  const requests = model.requests.length;
  expect(await rig.order("/status", ada, two)).toMatch(
    /Project: shop\nBranch: turnkeeper\/\w+\nChanged files: 4/,
  );
  const diff = await rig.order("/diff", ada, two);
  expect(diff).toMatch(/cart.js: modified.+notes.md: added.+test.sh: deleted.+\+export const/s);
  expect(diff).not.toMatch(/tax|CLAUDE/);
  expect(await rig.order("/undo", ada, two)).toMatch(/cannot take back.+git push/s);
  await chat.press(chat.posts(two).at(-1), "Undo", ada);
  await chat.until(() => rig.texts(two).some((text) => text.startsWith("Undone.")));
  expect(model.requests).toHaveLength(requests);
  expect(git("-C", folder, "status", "--short")).toBe(" M CLAUDE.md\n");

  model.script(() => "I see.");
  await rig.ask("And now?", {}, two);
  expect(lastRequest(rig).input).toContain("were undone");
  expect([
    git("status", "--short"),
    git("log", "--format=%s"),
    git("log", "--all", "--format=%s"),
  ]).toEqual(["", "One\n", "Tax\nOne\n"]);
});
