import { join } from "node:path";
import { createAutoReply } from "@turnkeeper/auto-reply";
import { claudeCli } from "@turnkeeper/claude-cli";
import { discord } from "@turnkeeper/discord";
import { sessionMemory } from "@turnkeeper/session-memory";
import { slack } from "@turnkeeper/slack";
import { sqlite } from "@turnkeeper/sqlite";
import { telegram } from "@turnkeeper/telegram";
import { pinnedClaude, startTelegram } from "@turnkeeper/testkit";
import { Client, GatewayIntentBits, Partials } from "discord.js";
import { Bot } from "grammy";
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { ALL_PLATFORMS } from "../rig.js";
import { inOrder, lastRequest, rigFor } from "./support.js";

function repliesFor(rig, options) {
  const dir = join(rig.dir, "data");
  const replies = createAutoReply({
    runner: claudeCli({ ...pinnedClaude(rig.model, rig.dir), dir }),
    store: sqlite(dir),
    hooks: [sessionMemory({ dir: join(dir, "memory") })],
    ...options,
  });
  onTestFinished(replies.close);
  return replies;
}

function channelFor({ platform, token, appToken, apiRoot }, chats) {
  if (platform === "slack") return slack({ token, appToken, apiRoot, chats, threads: false });
  if (platform === "telegram")
    return telegram(new Bot(token, { client: { apiRoot } }), { chats, receive: "poll" });
  const { Guilds, GuildMessages, DirectMessages, MessageContent } = GatewayIntentBits;
  const intents = [Guilds, GuildMessages, DirectMessages, MessageContent];
  return discord(new Client({ intents, partials: [Partials.Channel], rest: { api: apiRoot } }), {
    chats,
    token,
  });
}

describe.each(ALL_PLATFORMS)("on %s", (platform) => {
  test("library code posts and starts turns, once per key and across a restart", async () => {
    const rig = await rigFor(platform);
    const { chat } = rig.group;
    const events = [];
    const replies = repliesFor(rig, { onEvent: ({ event }) => events.push(event) });
    const channel = channelFor(rig.chat, [chat]);
    const reminder = { chat, key: "tea", text: "Tea at four." };
    await expect(replies.post(channel, reminder)).rejects.toThrow(/attach/);
    await replies.attach(channel);
    await expect(replies.post(channel, { ...reminder, chat: "1" })).rejects.toThrow(/not listed/);
    expect([await replies.post(channel, reminder), await replies.post(channel, reminder)]).toEqual([
      true,
      false,
    ]);
    expect(await replies.prompt(channel, { chat, key: "greet", text: "Greet the room" })).toBe(
      true,
    );
    await rig.chat.until(() => rig.texts().length === 2);
    expect(rig.texts()).toEqual(["Tea at four.", "Fine."]);
    expect(lastRequest(rig).input).toMatch(/by="you".*\nTea at four\.[\s\S]*Greet the room/);
    expect(events).toContain("turn-ended");
    await replies.close();

    const restarted = repliesFor(rig);
    const again = channelFor(rig.chat, [chat]);
    await restarted.attach(again);
    expect(await restarted.prompt(again, { chat, key: "greet", text: "Greet the room" })).toBe(
      false,
    );
  });

  test("voice is transcribed once, for the model and for memory", async () => {
    const rig = await rigFor(platform);
    const heard = [];
    const transcribe = async ({ data, mimeType }) =>
      `call ${heard.push(mimeType)}: ${Buffer.from(data)}`;
    await repliesFor(rig, { transcribe }).attach(channelFor(rig.chat, [rig.ada.id]));
    const direct = { chat: rig.ada.id };
    rig.say(
      "",
      {
        mention: false,
        files: [{ name: "voice.ogg", mimeType: "audio/ogg", data: Buffer.from("buy oats") }],
      },
      direct,
    );
    rig.say("/new", { mention: false }, direct);
    await rig.chat.until(() => rig.texts(direct).length === 2);
    expect(lastRequest(rig).input).toContain("call 1: buy oats");
    expect(rig.memory()).toEqual([
      expect.stringContaining("user (Ada): [voice: call 1: buy oats]"),
    ]);
    expect(heard).toEqual(["audio/ogg"]);
  });
});

test("two bots in chats of the same id share nothing", async () => {
  const rig = await rigFor("telegram");
  const other = await startTelegram({ botId: 777, handle: "other_bot" });
  onTestFinished(other.close);
  const group = other.group();
  expect(group).toEqual(rig.group);
  const replies = repliesFor(rig);
  for (const chat of [rig.chat, other]) await replies.attach(channelFor(chat, [group.chat]));
  rig.say("The word is heron");
  await rig.chat.until(() => rig.texts().length === 1);
  other.say(group, { from: other.person("Ada"), text: "Which word?", mention: true });
  await other.until(() => other.posts().length === 1);
  expect(lastRequest(rig).body).not.toContain("heron");
});

test("a program's tools, context, beforeSend and chats function reach the model and the chat", async () => {
  const rig = await rigFor("telegram");
  const { chat } = rig.group;
  const order = {
    name: "order",
    description: "Looks up an order.",
    input: z.object({ id: z.number() }),
    run: ({ id }, { address, senders }) => `${id} of ${senders[0].id} in ${address.chat}: shipped`,
  };
  const replies = repliesFor(rig, {
    tools: [order],
    context: ({ senders }) => `${senders[0].name} has the gold plan.`,
    beforeSend: (text) => text.replace("hunter2", "hidden"),
  });
  await replies.attach(channelFor(rig.chat, (place) => place.chat === chat));
  const call = (id) => [{ tool: "mcp__chat__order", input: { id } }];
  rig.model.script(inOrder(call("seven"), call(7), "Shipped, with the code hunter2."));
  rig.say("From an unlisted chat", {}, rig.otherGroup);
  rig.say("Where is my order?");
  await rig.chat.until(() => rig.texts().length === 1);

  expect(rig.texts()).toEqual(["Shipped, with the code hidden."]);
  const [asked, refused, answered, ...more] = rig.model.requests;
  expect(asked.input).toContain("Ada has the gold plan.");
  expect(asked.system).not.toContain("gold plan");
  expect(refused.toolResults).toEqual([expect.stringContaining("expected number")]);
  expect(answered.toolResults[0]).toContain(`7 of ${rig.ada.id} in ${chat}: shipped`);
  expect(more).toEqual([]);
});
