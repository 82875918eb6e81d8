import { once } from "node:events";
import { createServer } from "node:http";
import { type DiscordStandIn, startCommand, startDiscord } from "@turnkeeper/testkit";
import { expect, it, onTestFinished } from "vitest";
import { MAIN } from "../rig.js";
import { startProxy } from "./proxy.js";
import { inOrder, lastRequest, rigFor } from "./support.js";

/** The command, set up for a Discord whose every address has this host. */
async function rigAt(host: string) {
  const [rig, chat, proxy] = [
    await rigFor("discord"),
    await startDiscord({ host }),
    await startProxy(),
  ];
  onTestFinished(chat.close);
  const [ada, group] = [chat.person("Ada"), chat.group()];
  rig.configure({ channel: { apiRoot: chat.apiRoot, chats: [group.chat] } });
  function command(name: string, env: Record<string, string>) {
    const running = startCommand(MAIN, [name], { cwd: rig.dir, env });
    onTestFinished(async () => void (await running.end()));
    return running;
  }
  return { rig, chat, proxy, ada, group, command };
}

const postCount = (chat: DiscordStandIn, count: number) =>
  chat.until(() => chat.posts().length === count);

it("reaches Discord through a proxy: requests, downloads, the gateway and its resumption", async () => {
  const { rig, chat, proxy, ada, group, command } = await rigAt("discord.invalid");
  const env = { HTTP_PROXY: proxy.url, NO_PROXY: "127.0.0.1" };
  expect((await command("doctor", env).exited).stdout).toContain("The bot can see #");

  const bot = command("run", env);
  await bot.started();
  await chat.until(chat.listening);
  const files = [{ name: "a.txt", mimeType: "text/plain", data: Buffer.from("inside the file") }];
  chat.say(group, { from: ada, text: "read it", mention: true, files });
  await postCount(chat, 1);
  expect(JSON.stringify(lastRequest(rig))).toContain("inside the file");

  chat.dropGateway();
  chat.say(group, { from: ada, text: "still there?", mention: true });
  await postCount(chat, 2);
  expect(chat.sessions()).toEqual({ identified: 1, resumed: 1 });
  expect((await bot.end()).code).toBe(0);
  await chat.until(() => !chat.listening());
});

it("goes past the proxy to a host in NO_PROXY", async () => {
  const { chat, proxy, command } = await rigAt("127.0.0.1");
  command("run", { HTTP_PROXY: proxy.url, NO_PROXY: "127.0.0.1" });
  await chat.until(chat.listening);
  expect(proxy.hosts).toEqual([]);
});

it("asks HTTPS_PROXY for an HTTPS address, and knows that nothing left when it hangs up", async () => {
  const { rig, command } = await rigAt("discord.invalid");
  rig.configure({ channel: { apiRoot: "https://discord.invalid/api" } });
  const asked: unknown[] = [];
  const server = createServer().on("connect", ({ url }, socket) => {
    asked.push(url);
    socket.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const HTTPS_PROXY = `http://127.0.0.1:${(server.address() as { port: number }).port}`;
  const { stdout } = await command("doctor", { HTTPS_PROXY }).exited;
  expect(stdout).toContain("Could not connect to Discord (the proxy failed");
  expect(asked).toEqual(["discord.invalid:443"]);
});

it("serves a whole server, and answers after a restart what was asked in a new channel", async () => {
  const rig = await rigFor("discord");
  const chat = rig.chat as DiscordStandIn;
  const config = { channel: { chats: [chat.server] } };
  await rig.start(config);
  expect(await rig.ask("hello")).toEqual(["Fine."]);
  await rig.bot.end();
  const made = chat.group(chat.category());
  rig.say("anyone?", {}, made);
  await rig.start(config);
  await postCount(chat, 2);
  expect(rig.texts(made)).toEqual(["Fine."]);
});

it("answers a role's question in a thread, with a file, once through a kill", async () => {
  const rig = await rigFor("discord");
  const chat = rig.chat as DiscordStandIn;
  const staff = chat.role("Staff");
  chat.setRoles(rig.ada, [staff]);
  const config = { channel: { chats: [{ id: chat.server, threads: true, allowFrom: [staff] }] } };
  const input = { text: "Here.", final: true, files: [{ name: "a.csv", text: "1,2" }] };
  rig.model.script(inOrder([{ tool: "mcp__chat__message", input }], "Fine."));
  await rig.start(config);
  // The bot dies while Discord makes the thread.
  chat.intercept(async (request) => {
    if (/^POST .*threads$/.test(request)) await rig.bot.end("SIGKILL");
    return undefined;
  });
  const thread = { ...rig.group, thread: rig.say("the figures?") };
  await chat.until(() => chat.threads(rig.group)[0]);
  chat.intercept(undefined);

  await rig.start(config);
  await rig.bot.until(
    () => rig.logged("turn-ended") > 0 && rig.logged("reply-ended") >= rig.logged("reply"),
  );
  expect(await rig.ask("thanks", { mention: false }, thread)).toEqual(["Fine."]);
  expect(chat.threads(rig.group)).toEqual([{ place: thread, name: "the figures?" }]);
  const shown = chat
    .posts()
    .map(({ text, file }) => text || Buffer.from(file?.data ?? []).toString());
  expect(shown).toEqual(["Here.", "1,2", "Fine."]);
});

it("lets an admin's role allow a channel, and block a person by a mention", async () => {
  const rig = await rigFor("discord");
  const chat = rig.chat as DiscordStandIn;
  const mods = chat.role("Mods");
  chat.setRoles(rig.ada, [mods]);
  await rig.start({ channel: { chats: [rig.otherGroup.chat], admins: [mods] } });
  await chat.until(() => chat.commands().some(({ name }) => name === "allow"));
  await chat.slash(rig.group, rig.ada, "allow");
  await rig.bot.until(() => rig.logged("reply-ended") === 1);
  await rig.order(`/block <@${rig.bob.id}>`);
  rig.say("let me in", { from: rig.bob });
  expect(await rig.ask("hello")).toEqual(["Fine."]);
  expect(JSON.stringify(rig.model.requests)).not.toContain("let me in");
});
