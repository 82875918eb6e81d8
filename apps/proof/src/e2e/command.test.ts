// The wiring of each subcommand, once. The rules behind them are tested in-process.

import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { postgresForTests, startCommand, startPostgres } from "@turnkeeper/testkit";
import { expect, onTestFinished, test } from "vitest";
import { textOf } from "../live-files.js";
import { MAIN } from "../rig.js";
import { held, inOrder, lastRequest, rigFor, running } from "./support.js";

const write = (rig, name, text) => writeFileSync(join(rig.dir, name), text);
const filesWith = (rig, text) => rig.files(".").filter((file) => text.test(textOf(file)));
const failure = (text) => ({ code: 1, stderr: expect.stringContaining(text) });

async function hangUp(rig) {
  const from = rig.bot.log.length;
  rig.bot.signal("SIGHUP");
  return rig.bot.until(() => rig.bot.log.slice(from).find(({ event }) => /^reload/.test(event)));
}

test.each([
  ["coding", "telegram"],
  ["community", "discord"],
])("init's %s preset and pair make a working bot on %s, with no id", async (preset, platform) => {
  const rig = await rigFor(platform);
  const init = await rig.command(["init", "--preset", preset, "--channel", platform]);
  expect(init).toMatchObject({ code: 0, stdout: expect.stringContaining("turnkeeper pair") });
  const written = readFileSync(join(rig.dir, "turnkeeper.json"), "utf8");
  const { claude, telegram, discord, ...settings } = new Function(`return (${written})`)();
  const { chats, admins } = telegram ?? discord;
  const config = { ...settings, claude, channel: { chats, admins } };
  rig.configure(config);
  const code = (await rig.command(["pair"])).stdout.trim();
  await rig.start(config);
  const direct = { chat: rig.ada.id };
  await rig.order(code, rig.ada, direct);
  expect(await rig.ask("Hi", { mention: false }, direct)).toEqual(["Fine."]);
  expect(lastRequest(rig).body).toContain(
    preset === "coding" ? join(rig.dir, "workspace") : "Answer briefly",
  );
  expect((await rig.command(["send", rig.conversation(direct), "Paired."])).stderr).toBe("");
  await rig.chat.until(() => rig.texts(direct).includes("Paired."));
});

test("send posts or prompts, once for its key, whether or not the bot runs", async () => {
  const rig = await rigFor("telegram");
  const send = (...args) => rig.command(["send", rig.conversation(), ...args], "From stdin");
  rig.configure({ channel: { token: "$".concat("{UNSET_TOKEN}") } });
  expect((await send("Backup done", "--key", "night")).code).toBe(0);
  await rig.start();
  expect((await send("Backup done", "--key", "night")).stdout).toContain("used before");
  await send("-", "--prompt");
  await rig.chat.until(() => rig.texts().length === 2);
  expect(rig.texts()).toEqual(["Backup done", "Fine."]);
  expect(lastRequest(rig).input).toContain("From stdin");
  expect(
    await Promise.all([
      rig.command(["send", rig.conversation({ chat: "404" }), "Hi"]),
      rig.command(["send", `telegram:1:${rig.group.chat}`, "Hi"]),
    ]),
  ).toMatchObject([failure("/allow"), failure(`Write ${rig.conversation()}.`)]);
});

test("import fills the past once, with its own dates, and starts no turn", async () => {
  const rig = await running("telegram");
  const message = { role: "user", content: "My boat is called Petrel" };
  write(
    rig,
    "a.jsonl",
    JSON.stringify({ type: "message", timestamp: "2025-03-01T10:00:00Z", message }),
  );
  mkdirSync(join(rig.dir, "notes"));
  write(rig, "notes/harbour-2025-04-02.md", "The boat is moored at Bergen.");
  write(rig, "notes/chart.pdf", "%PDF");
  const args = ["import", rig.conversation(), "a.jsonl", "notes"];
  expect(await rig.command(args)).toMatchObject({
    stdout: expect.stringMatching(/^Added 2 messages.*there: 0/),
    stderr: expect.stringContaining("chart.pdf: left out"),
  });
  expect((await rig.command(args)).stdout).toMatch(/^Added 0 messages.*there: 2/);
  expect(rig.model.requests).toEqual([]);
  rig.model.script(inOrder([{ tool: "mcp__chat__recall", input: { query: "boat" } }], "Petrel."));
  expect(await rig.ask("What is it called?")).toEqual(["Petrel."]);
  expect(lastRequest(rig).body).toMatch(/2025-03-01[^"]*?Petrel|Petrel.*2025-04-02/);
});

test("usage adds up by day, chat and sender, and status shows no shared journal", async () => {
  const rig = await running("telegram");
  await rig.ask("Hi");
  await rig.ask("Hi", { from: rig.bob });
  await rig.bot.end();
  const [json, text, status] = await Promise.all(
    [["usage", "--json"], ["usage"], ["status"]].map((args) => rig.command(args)),
  );
  const rows = JSON.parse(json.stdout);
  expect(rows).toMatchObject(Array(2).fill({ conversation: rig.conversation() }));
  expect(text.stdout).toMatch(
    new RegExp(
      `total +\\S+ +${rows[0].inputTokens + rows[1].inputTokens} .*SENDER.*${rig.bob.id}`,
      "s",
    ),
  );
  expect(status.stdout.trim().split("\n")).toHaveLength(2);
});

test("forget --person leaves none of their words in the data folder, and the rest stays", async () => {
  const rig = await running("telegram");
  await rig.ask("I hail from Zanzibar", { from: rig.bob });
  await rig.ask("I hail from Timbuktu");
  await rig.order("/new");
  await rig.bot.until(() => rig.logged("hook-ran") === 1);
  await rig.ask("Zanzibar again", { from: rig.bob }, rig.otherGroup);
  expect(filesWith(rig, /zanzibar/i).length).toBeGreaterThan(2);
  expect(await rig.command(["forget", "--person", "telegram:@bob"])).toMatchObject(
    failure("digits"),
  );
  expect((await rig.command(["forget", "--person", `telegram:${rig.bob.id}`])).stdout).toMatch(
    /in 2 conversations.*notes.*in a group/s,
  );
  expect(filesWith(rig, /zanzibar/i)).toEqual([]);
  expect(rig.memory()).toEqual([expect.stringContaining("Timbuktu")]);
  expect(await rig.ask("Still there?", {}, rig.otherGroup)).toEqual(["Fine."]);
  expect(lastRequest(rig).body).not.toContain("Zanzibar");
});

test("SIGHUP takes up a new persona and chat during a turn, and a broken config changes nothing", async () => {
  const rig = await rigFor("telegram");
  const config = { systemPromptFile: "SOUL.md" };
  write(rig, "SOUL.md", "Talk like a sailor.");
  await rig.start({ ...config, channel: { chats: [rig.group.chat] } });
  const { reply, release } = held();
  rig.model.script(inOrder(reply, "Fine."));
  const asked = rig.ask("Slow one");
  await rig.bot.until(() => rig.logged("run-started") === 1);

  write(rig, "SOUL.md", "Talk like a poet.");
  rig.configure({ ...config, claude: { model: "opus" } });
  write(rig, ".env", "ANTHROPIC_MODEL=haiku");
  expect((await hangUp(rig)).msg).toMatch(/need a restart: claude\.model, ANTHROPIC_MODEL$/);
  rig.configure({ systemPrompt: "Talk like a cat.", channel: { chats: [] }, delivry: 1 });
  expect((await hangUp(rig)).msg).toMatch(/not reloaded.*turnkeeper\.json:\d+:\d+: delivry/);

  release("Ahoy.");
  expect(await asked).toEqual(["Ahoy."]);
  expect(await rig.ask("Hi", {}, rig.otherGroup)).toEqual(["Fine."]);
  expect(rig.model.requests.map(({ body }) => /Talk like a (\w+)/.exec(body)?.[1])).toEqual([
    "sailor",
    "poet",
  ]);
});

test("a SIGHUP while the config is first read becomes a reload after the start", async () => {
  const rig = await rigFor("telegram");
  rig.configure();
  // Reading a named pipe holds the bot in its start-up until the test closes the other end.
  const dotEnv = join(rig.dir, ".env");
  await promisify(execFile)("mkfifo", [dotEnv]);
  const bot = startCommand(MAIN, ["run"], { cwd: rig.dir });
  onTestFinished(() => bot.end());
  const pipe = await open(dotEnv, "w");
  bot.signal("SIGHUP");
  rmSync(dotEnv);
  await pipe.close();
  await bot.started();
  await bot.until(() => bot.log.some(({ event }) => event === "reloaded"));
  expect(await bot.end()).toMatchObject({ code: 0 });
});

test("a command that only reads or erases makes no store in a mistyped dataDir", async () => {
  const rig = await rigFor("telegram");
  rig.configure({ dataDir: "./dtaa" });
  const forget = await rig.command(["forget", "--person", "telegram:5"]);
  expect(forget).toMatchObject(failure("Correct dataDir"));
  expect((await rig.command(["status"])).stdout).toContain("dtaa");
  expect(existsSync(join(rig.dir, "dtaa"))).toBe(false);
  expect((await rig.command(["doctor"])).stdout).toMatch(/store +there is none yet/);
  expect(existsSync(join(rig.dir, "dtaa/turnkeeper.db"))).toBe(false);
  // These come before a new bot's first start, wherever its data is to be.
  expect(await rig.command(["send", rig.conversation(), "Hi"])).toMatchObject({ code: 0 });
});

test("doctor names a transcriber that cannot be run", async () => {
  const rig = await rigFor("telegram");
  write(rig, "transcribe.sh", "echo");
  rig.configure({ transcribe: { command: ["./transcribe.sh", "{file}"] } });
  const { code, stdout } = await rig.command(["doctor"]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/FAIL +transcribe .*not executable/)]);
});

test("a voice note is transcribed by the config's program", async () => {
  const command = [process.execPath, "-p", "fs.readFileSync(process.argv[1], 'utf8')", "{file}"];
  const rig = await running("telegram", { transcribe: { command } });
  const files = [{ name: "a.ogg", mimeType: "audio/ogg", data: Buffer.from("Buy kumquats") }];
  await rig.ask("", { files, mention: false }, { chat: rig.ada.id });
  expect(lastRequest(rig).input).toContain("Buy kumquats");
});

/** Backs up a running bot, loses its data folder, and starts it on what `restore` makes of the copy. */
async function survivesLoss(config, restore) {
  const rig = await running("telegram", config);
  await rig.ask("The first word is heron");
  await rig.order("/new");
  await rig.bot.until(() => rig.logged("hook-ran") === 1);
  await rig.ask("The second word is petrel");
  expect(await rig.command(["backup", "copy"])).toMatchObject({ code: 0, stderr: "" });
  expect(await rig.command(["backup", "copy"])).toMatchObject(failure("exists already"));
  await rig.bot.end("SIGTERM");
  rmSync(join(rig.dir, "data"), { recursive: true });
  renameSync(join(rig.dir, "copy"), join(rig.dir, "data"));
  await rig.start(await restore(join(rig.dir, "data")));
  expect(await rig.ask("Which word?")).toEqual(["Fine."]);
  expect(lastRequest(rig).body).toContain("petrel");
  expect(rig.memory()).toEqual([expect.stringContaining("heron")]);
}

test("a backup of a running bot is a data folder that it carries on from", () =>
  survivesLoss({}, () => ({})));

test.runIf(postgresForTests("the backup of PostgreSQL"))("pg_restore takes a backup", async () => {
  const server = await startPostgres();
  onTestFinished(server.close);
  await survivesLoss({ database: await server.createDatabase() }, async (folder) => {
    const database = await server.createDatabase();
    const args = ["--no-owner", `--dbname=${database}`, join(folder, "turnkeeper.dump")];
    await promisify(execFile)("pg_restore", args);
    return { database };
  });
});

test("chat takes a button by its number, and saves a file", async () => {
  const rig = await rigFor("telegram");
  rig.configure({ claude: { tools: ["Bash"] } });
  const files = [{ name: "list.csv", text: "a,b" }];
  rig.model.script(
    inOrder(
      [{ tool: "Bash", input: { command: `touch ${join(rig.dir, "touched")}` } }],
      [{ tool: "mcp__chat__message", input: { text: "Here.", final: true, files } }],
    ),
  );
  const { stdout } = await rig.command(["chat"], "Go\n1\n");
  const [, folder] = /^Saved (.*)\/list\.csv$/m.exec(stdout);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  expect(stdout).toContain("1. Allow\n");
  expect(existsSync(join(rig.dir, "touched"))).toBe(true);
  expect(readFileSync(join(folder, "list.csv"), "utf8")).toBe("a,b");
});

test("a workspace that holds the config is refused, by init and by doctor", async () => {
  const rig = await rigFor("telegram");
  expect(await rig.command(["init", "--preset", "coding", "--workspace", "."])).toMatchObject(
    failure("outside the project"),
  );
  expect(readdirSync(rig.dir)).not.toContain("turnkeeper.json");
  mkdirSync(join(rig.dir, "bot/shop"), { recursive: true });
  const doctor = (config) => {
    const profiles = { shop: { workspace: "shop" }, own: { workspace: "." } };
    rig.configure({ claude: { profiles }, dataDir: "../data", ...config });
    renameSync(join(rig.dir, "turnkeeper.json"), join(rig.dir, "bot/bot.json"));
    return rig.command(["doctor", "--config", "bot/bot.json"]);
  };
  expect((await doctor()).stdout).toMatch(
    /ok +claude CLI.*\nok +API key.*\nok +profile shop .*bot\/shop.*\nFAIL +profile own .*bot\.json/,
  );
  expect((await doctor({ channel: { chats: [{ id: 1, profile: "shp" }] } })).stderr).toMatch(
    /bot\.json:\d+:\d+: telegram\.chats\[0\]\.profile: .*"shop", "own"/,
  );
});
