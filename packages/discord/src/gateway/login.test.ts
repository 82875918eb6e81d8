import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { SimpleIdentifyThrottler } from "discord.js";
import { build } from "tsup";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { gate, newClient, setScene } from "../../test/scene.js";

it("rejects a disallowed intent on a machine that does not lead", async () => {
  const { seen, start } = await setScene({ messageContent: false });
  seen.setLeader(false);
  await expect(start()).rejects.toThrow(/4014.*Turn on Message Content Intent/);
});

it("rejects a 4014 that only the gateway tells of", async () => {
  const { chat, start } = await setScene({ messageContent: false });
  chat.intercept((request) => (request === "GET /applications/@me" ? 500 : undefined));
  await expect(start()).rejects.toThrow(/refused.*4014.*Turn on Message Content Intent/);
});

it("reports a fatal close with its remedy, and comes back once it is mended", async () => {
  const { chat, seen, start, say, heard } = await setScene();
  await start();
  chat.dropGateway({ code: 4014, resumable: false });
  const missed = say("meanwhile");
  expect(await seen.until(() => seen.deafness.at(-1))).toMatch(/developer portal/);
  expect(seen.reports).toMatchObject([{ level: "error", detail: { code: 4014 } }]);
  await heard(missed);
  await seen.until(() => seen.deafness.at(-1) === undefined);
});

it.each(["gateway", "all"] as const)("starts during an outage of %s", async (side) => {
  const { chat, seen, start, say, heard } = await setScene();
  chat.outage(side);
  await start();
  await seen.until(() => seen.deafness.at(-1) ?? seen.reports.at(-1));
  const missed = say("meanwhile");
  chat.outage(undefined);
  await heard(missed);
  await seen.until(() => seen.deafness.at(-1) === undefined);
});

it("is deaf for the length of an outage, and then catches up", async () => {
  const { chat, seen, start, say, heard } = await setScene();
  await start();
  chat.outage("all");
  const missed = say("meanwhile");
  await seen.until(() => seen.deafness.at(-1));
  chat.outage(undefined);
  await heard(missed);
  await seen.until(() => seen.deafness.at(-1) === undefined);
});

it("loses and regains the lead many times, also in the middle of a login", async () => {
  const { chat, seen, start, say, heard } = await setScene();
  const client = newClient(chat);
  await start({}, client);
  for (const round of [1, 2, 3]) {
    seen.setLeader(false);
    await chat.until(() => !chat.listening());
    const [asked, answer] = [gate(), gate()];
    chat.intercept((request) => {
      if (request !== "GET /gateway/bot") return undefined;
      asked.open();
      return answer.opened;
    });
    seen.setLeader(true);
    await asked.opened;
    seen.setLeader(false);
    await new Promise(setImmediate);
    seen.setLeader(true);
    answer.open();
    await heard(say(`round ${round}`));
    expect(chat.sessions().identified).toBe(round + 1);
  }
  expect(client.isReady()).toBe(true);
});

it("connects after a failed login, for which discord.js destroys the client", async () => {
  const { chat, start, say, heard } = await setScene();
  let asked = 0;
  chat.intercept((request) => (request === "GET /gateway/bot" && ++asked === 2 ? 400 : undefined));
  const channel = await start();
  await heard(say("hello"));
  await chat.until(() => chat.listening());
  await channel.stop();
  await chat.until(() => !chat.listening());
  expect(chat.sessions().identified).toBe(1);
});

it("serves a second channel with the client that the first one has left", async () => {
  const { chat, seen, start, say, heard } = await setScene();
  const client = newClient(chat);
  await (await start({}, client)).stop();
  await start({}, client);
  await heard(say("hello"));
  expect([chat.sessions().identified, seen.texts()]).toEqual([2, ["hello"]]);
});

it("waits for discord.js's own throttler, which leaves five seconds between two sessions", async () => {
  const { chat, start } = await setScene();
  const throttle = vi.spyOn(SimpleIdentifyThrottler.prototype, "waitForIdentify");
  await start({}, newClient(chat, { ws: {} }));
  const [asked, answer] = [gate(), gate()];
  throttle.mockImplementation(() => {
    asked.open();
    return answer.opened;
  });
  chat.dropGateway({ resumable: false });
  await asked.opened;
  // A session that did not wait would have reached the stand-in before this request.
  await (await fetch(chat.apiRoot)).text();
  expect(chat.sessions().identified).toBe(1);
  answer.open();
  await chat.until(() => chat.sessions().identified === 2);
  // Only a throttler that saw the first session knows how long the second must wait.
  expect(throttle.mock.contexts[1]).toBe(throttle.mock.contexts[0]);
});

describe("lets the process end after stop()", () => {
  let outDir: string;

  // The bot is bundled once, because compiling its source in each process takes seconds.
  beforeAll(async () => {
    const modules = fileURLToPath(new URL("../../node_modules", import.meta.url));
    outDir = await mkdtemp(join(modules, ".bot-"));
    await build({
      entry: { bot: fileURLToPath(new URL("../../test/bot.mjs", import.meta.url)) },
      outDir,
      outExtension: () => ({ js: ".mjs" }),
      format: "esm",
      target: "node20",
      tsconfig: fileURLToPath(new URL("../../../../tsconfig.json", import.meta.url)),
      noExternal: [/^@turnkeeper\//],
      external: ["discord.js", /^@discordjs\//],
      removeNodeProtocol: false,
      config: false,
      silent: true,
    });
    return () => rm(outDir, { recursive: true });
  });

  async function runBot(...gateway: string[]) {
    const scene = await setScene();
    const { apiRoot, token } = scene.chat;
    const bot = fork(join(outDir, "bot.mjs"), [apiRoot, token, scene.group.chat, ...gateway], {
      env: {},
      execArgv: [],
      stdio: ["ignore", "pipe", "inherit", "ipc"],
    });
    onTestFinished(() => void bot.kill("SIGKILL"));
    const exit = once(bot, "exit");
    const stop = () => {
      bot.disconnect();
      return exit;
    };
    return { ...scene, bot, stop };
  }

  it("when it is connected", async () => {
    const { chat, stop } = await runBot();
    await chat.until(() => chat.listening());
    expect(await stop()).toEqual([0, null]);
  });

  it("when it is between two tries to reconnect", async () => {
    const { chat, bot, stop } = await runBot();
    await once(bot, "message");
    chat.dropGateway();
    expect((await once(bot, "message"))[0]).toMatch(/lost/);
    expect(await stop()).toEqual([0, null]);
  });

  it("when the gateway opens only after the stop", async () => {
    const { chat } = await setScene();
    const slow = createServer();
    await once(slow.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void slow.close());
    const { bot, stop } = await runBot(`ws://127.0.0.1:${slow.address().port}`);
    const [socket] = await once(slow, "connection");
    const stopped = once(bot.stdout, "data");
    const exit = stop();
    await stopped;
    pipeline(socket, connect(Number(new URL(chat.apiRoot).port), "127.0.0.1"), socket, () => {});
    expect(await exit).toEqual([0, null]);
    expect(chat.sessions().identified).toBe(0);
  });

  it("when the gateway never finishes its handshake", async () => {
    const mute = createServer((socket: Socket) => socket.on("error", () => undefined).resume());
    await once(mute.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void mute.close());
    const { port } = mute.address() as { port: number };
    const { bot, stop } = await runBot(`ws://127.0.0.1:${port}`, "skip timeouts");
    const [socket] = await once(mute, "connection");
    await once(socket, "data");
    const output = text(bot.stdout);
    expect(await stop()).toEqual([0, null]);
    expect(await output).toBe("stopped after 10000 ms");
  });
});
