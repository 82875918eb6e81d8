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
  expect(bot.log.filter(({ level }) => level === "error")).toEqual([]);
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

it("keeps from the model what was deleted or edited while the bot was down", async () => {
  const rig = await rigFor("discord");
  const chat = rig.chat as DiscordStandIn;
  // The bot never hears this message, and has its words only in a quote.
  const quoted = rig.say("my address is 9 Elm Street", { mention: false });
  await rig.start();
  const context = rig.say("my password is hunter2", { mention: false });
  rig.say("nice place", { mention: false, replyTo: quoted });
  const edited = rig.say("we meet at five", { mention: false });
  const isAsked = new Promise((resolve) => rig.model.script(() => new Promise(resolve)));
  const request = rig.say("deploy now");
  await isAsked;
  await rig.bot.end("SIGKILL");

  chat.purge(rig.group, [quoted, context, request]);
  chat.edit(rig.group, edited, "we meet at seven");
  rig.model.script(() => "Fine.");
  const before = rig.model.requests.length;
  // The interrupted turn is due at once, and has to wait for the history.
  let failuresLeft = 6;
  const history = `GET /channels/${rig.group.chat}/messages`;
  chat.intercept((line) => (line === history && failuresLeft-- > 0 ? 500 : undefined));
  await rig.start();
  rig.say("when do we meet?");
  await chat.until(() => rig.texts().includes("Fine."));
  const seen = JSON.stringify(rig.model.requests.slice(before));
  expect(seen).toContain("we meet at seven");
  expect(seen).not.toMatch(/hunter2|Elm Street|deploy now/);
});

it("makes one forum post of a long text that `send` gives it", async () => {
  const rig = await rigFor("discord");
  const chat = rig.chat as DiscordStandIn;
  const forum = chat.forum();
  await rig.start({ channel: { chats: [forum.chat] } });
  const text = `Release notes\n\n${"A change.\n\n".repeat(250)}`;
  expect((await rig.command(["send", rig.conversation(forum), text])).code).toBe(0);
  await postCount(chat, 2);
  expect(chat.threads(forum).map(({ name }) => name)).toEqual(["Release notes"]);
});

it("leaves a blocked role out of quotes, and spares an admin's role from /block", async () => {
  const rig = await rigFor("discord");
  const chat = rig.chat as DiscordStandIn;
  const [mods, muted, mod] = [chat.role("Mods"), chat.role("Muted"), chat.person("Mo")];
  chat.setRoles(mod, [mods]);
  chat.setRoles(rig.bob, [muted]);
  await rig.start({ channel: { admins: [rig.ada.id, mods], blocked: [muted] } });
  expect(await rig.order(`/block <@${mod.id}>`)).toContain("An admin cannot be blocked");
  const replyTo = rig.say("visit scam.example", { from: rig.bob });
  expect(await rig.ask("is this real?", { replyTo, from: mod })).toEqual(["Fine."]);
  expect(JSON.stringify(rig.model.requests)).not.toContain("scam.example");
});

it("keeps a thread's schedule in the thread's conversation", async () => {
  const rig = await rigFor("discord");
  const thread = (rig.chat as DiscordStandIn).thread(rig.group);
  const schedule = [{ cron: "0 8 * * *", prompt: "Sum up the thread." }];
  await rig.start({ channel: { chats: [{ id: thread.thread, schedule }] } });
  const line = await rig.bot.until(() => rig.bot.log.find(({ event }) => event === "scheduled"));
  expect(line.conversation).toBe(rig.conversation(thread));
});
