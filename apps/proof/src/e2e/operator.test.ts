import { once } from "node:events";
import { existsSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { startCommand, startDiscord } from "@turnkeeper/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { textOf } from "../live-files.js";
import { MAIN, PLATFORMS } from "../rig.js";
import { inOrder, lastRequest, rigFor, running } from "./support.js";

const filesWith = (rig, text) => rig.files(".").filter((file) => textOf(file).includes(text));

describe.each(PLATFORMS)("on %s", (platform) => {
  test("doctor passes a good set-up, and names the remedy for each fault", async () => {
    const rig = await rigFor(platform);
    rig.configure({ channel: { chats: [rig.group.chat] } });
    const good = await rig.command(["doctor"]);
    expect(good.stdout).not.toContain("FAIL");
    expect(good.stdout).toMatch(
      { telegram: /privacy/i, discord: /intent/i, slack: /scope/i }[platform],
    );
    expect(good.code).toBe(0);

    const token = `${rig.chat.token}x`;
    rig.configure({ claude: { env: { ANTHROPIC_API_KEY: "" } }, channel: { token } });
    const bad = await rig.command(["doctor"]);
    expect(bad.code).toBe(1);
    expect(bad.stdout).toMatch(/FAIL +claude CLI.*ANTHROPIC_API_KEY/);
    expect(bad.stdout).toMatch(new RegExp(`FAIL +${platform} .*token`, "i"));
    expect(bad.stdout + bad.stderr).not.toContain(rig.chat.token);
  });

  test("run refuses a missing CLI, a logged-out one and a bad token, and ends", async () => {
    const rig = await rigFor(platform);
    for (const [config, message] of [
      [{ claude: { command: "./no-such-claude" } }, /no-such-claude/],
      [{ claude: { env: { ANTHROPIC_API_KEY: "" } } }, /ANTHROPIC_API_KEY/],
      [{ channel: { token: `${rig.chat.token}x` } }, /token/],
    ]) {
      rig.configure(config);
      const { code, stdout, stderr } = await rig.command(["run"]);
      expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
      expect(stdout + stderr).not.toContain(rig.chat.token);
    }
  });

  test("status, explain and forget work beside the running bot", async () => {
    const rig = await running(platform, { delivery: "message_tool_only" });
    rig.model.script(inOrder("private", "Zanzibar it is."));
    const first = rig.say("We sail to Zanzibar");
    await rig.bot.until(() => rig.logged("reply-ended") === 1);
    await rig.order("/new");
    await rig.ask("Zanzibar again");
    rig.model.script(() => [{ send: "Kept.", final: true }]);
    await rig.ask("Timbuktu stays", {}, rig.otherGroup);
    const conversation = rig.conversation();

    const page = JSON.parse((await rig.command(["status", "--json", "--limit", "1"])).stdout);
    const rest = JSON.parse((await rig.command(["status", "--json", "--after", page.next])).stdout);
    expect(
      [...page.conversations, ...rest.conversations].map((row) => row.conversation).sort(),
    ).toEqual([conversation, rig.conversation(rig.otherGroup)].sort());
    const { turns } = JSON.parse((await rig.command(["explain", conversation, "--json"])).stdout);
    expect(turns).toMatchObject([
      {
        runs: [
          {
            session: "fresh",
            reason: "first-turn",
            directive: "tool-only",
            nudge: "private-final",
          },
          { session: "resumed", directive: "none" },
        ],
        replies: [{ source: "text", parts: [{ outcome: "sent" }] }],
        ended: "text-after-nudge",
      },
      { afterReset: "new" },
    ]);
    expect((await rig.command(["explain", conversation, "--last", "1"])).stdout).toMatch(
      /^Session ended: new\n\nTurn at .* \(entry \d+\).*\n.*fresh session/,
    );
    expect(await rig.command(["forget", "telegram:1:2"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("turnkeeper status"),
    });
    expect(JSON.stringify(rig.bot.log)).not.toMatch(/Zanzibar|Timbuktu/);
    expect(statSync(join(rig.dir, "data")).mode & 0o777).toBe(0o700);

    expect(filesWith(rig, "Zanzibar").length).toBeGreaterThan(2);
    expect((await rig.command(["forget", conversation])).code).toBe(0);
    expect([...filesWith(rig, "Zanzibar"), ...filesWith(rig, "zanzibar")]).toEqual([]);
    expect(filesWith(rig, "Timbuktu")).not.toEqual([]);
    expect([...filesWith(rig, rig.chat.token), ...filesWith(rig, rig.model.apiKey)]).toEqual([]);
    rig.chat.redeliver(rig.group, first);
    expect(await rig.ask("Where to?")).toEqual(["Kept."]);
    expect(lastRequest(rig).body).not.toContain("Zanzibar");
  });

  test("health fails while the channel is deaf, and metrics count turns", async () => {
    const rig = await running(platform, { monitor: { port: 0 } });
    const { monitor } = await rig.bot.started();
    expect(monitor).toMatch(/^http:\/\/127\.0\.0\.1:/);
    await rig.ask("Hi");
    expect((await fetch(`${monitor}/health`)).status).toBe(200);
    expect(await (await fetch(`${monitor}/metrics`)).text()).toContain(
      'turnkeeper_turns_total{reason="final-text"} 1',
    );

    const from = rig.bot.log.length;
    const hasLogged = (name) =>
      rig.bot.until(() => rig.bot.log.slice(from).some(({ event }) => event === name));
    await rig.chat.outage(platform === "telegram" ? "bad-gateway" : "all");
    await hasLogged("deaf");
    expect((await fetch(`${monitor}/health`)).status).toBe(503);
    rig.say("Said in the outage");
    await rig.chat.outage(undefined);
    await rig.chat.until(() => rig.texts().length === 2);
    await hasLogged("hearing");
    expect((await fetch(`${monitor}/health`)).status).toBe(200);
  });
});

test("init writes a config that is valid once its token is set, and overwrites nothing", async () => {
  const rig = await rigFor("telegram");
  expect(await rig.command(["run"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("turnkeeper init"),
  });
  expect((await rig.command(["init"])).code).toBe(0);
  expect((await rig.command(["run"])).stderr).toMatch(
    /turnkeeper\.json:6:5: telegram\.token: The variable TELEGRAM_BOT_TOKEN is not set/,
  );
  expect(await rig.command(["status"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^No conversations yet in .*data\.\n$/),
  });
  expect(existsSync(join(rig.dir, "data"))).toBe(false);
  expect(await rig.command(["init"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("exists already"),
  });
});

test("chat talks to the same pipeline, remembers, and needs no bot token", async () => {
  const rig = await rigFor("telegram");
  rig.configure({ channel: { token: "$".concat("{UNSET_TOKEN}") } });
  rig.model.script(({ history, input }) =>
    input.includes("Which") && history.includes("heron") ? "Heron.\u001b[2J" : "Noted.",
  );
  expect(await rig.command(["chat"], "The word is heron\n")).toMatchObject({
    code: 0,
    stdout: "Noted.\n",
  });
  expect((await rig.command(["chat"], "Which word?\n/new\nWhich bird?\n")).stdout).toBe(
    "Heron.\nStarted a new session.\nNoted.\n",
  );
  expect(rig.memory()).toEqual([expect.stringContaining("user (You): The word is heron")]);
  await rig.command(["forget", "terminal:local:you"]);
  expect(filesWith(rig, "heron")).toEqual([]);
});

test("piped into chat, a refused key fails and names its variable, and /exit ends the input", async () => {
  const rig = await rigFor("telegram");
  rig.configure();
  rig.model.script(() => ({ status: 401, type: "authentication_error", message: "invalid key" }));
  expect(await rig.command(["chat"], "/exit\nHi\n")).toMatchObject({ code: 0, stdout: "" });
  expect(await rig.command(["chat"], "Hi\n")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("ANTHROPIC_API_KEY"),
  });
});

test("doctor goes on past a fault in a channel's section", async () => {
  const rig = await rigFor("telegram");
  rig.configure({ channel: { token: "$TOKEN" } });
  expect(await rig.command(["doctor"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("A variable needs braces"),
    stdout: expect.stringMatching(/FAIL +config.*ok +claude CLI/s),
  });
});

test("status reports a data folder that it cannot look into", async () => {
  const rig = await rigFor("telegram");
  rig.configure({ dataDir: "turnkeeper.json" });
  expect(await rig.command(["status"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Set dataDir"),
  });
});

test("a Telegram webhook is served, and checks its secret", async () => {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const url = `http://127.0.0.1:${port}/hook`;
  const rig = await running("telegram", {
    channel: { webhook: { url, port, secret: "a-long-secret" } },
  });
  expect(await rig.ask("Hi")).toEqual(["Fine."]);
  expect((await fetch(url, { method: "POST", body: '{"update_id":1}' })).status).toBe(401);
});

test("a Telegram-only bot on SQLite loads neither discord.js nor pg, and one with Discord loads it", async () => {
  const rig = await rigFor("telegram");
  const discord = await startDiscord();
  onTestFinished(discord.close);
  const spy = join(rig.dir, "spy.cjs");
  writeFileSync(
    spy,
    'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));',
  );
  async function loadedWith(config) {
    rig.configure(config);
    const bot = startCommand(MAIN, ["run"], {
      cwd: rig.dir,
      // The spy sees CommonJS, and Node itself lists the ES modules.
      env: { NODE_OPTIONS: `--require ${spy}`, NODE_DEBUG: "esm" },
    });
    await bot.started();
    return (await bot.end()).stderr;
  }
  const alone = await loadedWith({});
  expect(alone).not.toMatch(/node_modules\/(discord\.js|pg|pg-boss)\//);
  expect(alone).not.toMatch(/@(agentclient|modelcontext)protocol/);
  expect(await loadedWith({ agents: { a: { command: ["a"] } } })).toMatch(/@agentclientprotocol/);
  expect(
    await loadedWith({ discord: { token: discord.token, apiRoot: discord.apiRoot, chats: [] } }),
  ).toContain("node_modules/discord.js/");
});

test("a memory file that cannot be written is reported and retried, and the reset goes ahead", async () => {
  const rig = await running("telegram");
  await rig.ask("The word is heron");
  const blocker = join(rig.dir, "data", "memory");
  expect(existsSync(blocker)).toBe(false);
  symlinkSync(join(rig.dir, "turnkeeper.json"), blocker);
  expect(await rig.order("/new")).toBe("Started a new session.");
  await rig.ask("Next session");
  expect(rig.bot.log).toContainEqual(
    expect.objectContaining({ level: "error", event: "hook-ran" }),
  );
  await rig.bot.end("SIGKILL");
  rmSync(blocker);
  await rig.start();
  await rig.bot.until(() => rig.logged("hook-ran") === 1);
  expect(rig.memory()).toEqual([expect.stringContaining("heron")]);
  expect(rig.memory()[0]).not.toContain("Next session");
});
