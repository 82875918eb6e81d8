import { existsSync } from "node:fs";
import { join } from "node:path";
import { CHAT_COMMANDS } from "@turnkeeper/core";
import { describe, expect, test } from "vitest";
import { PLATFORMS } from "../rig.js";
import { held, inOrder, lastRequest, never, PIXEL, rigFor, running } from "./support.js";

const photo = (name) => ({ name, mimeType: "image/png", data: PIXEL });
const sessions = (rig) => new Set(rig.model.requests.map(({ sessionId }) => sessionId)).size;

/** Streams `first`, and `rest` once `release` is called. */
function streamed(first, rest) {
  const gate = held();
  async function* pieces() {
    yield first;
    await gate.reply();
    yield rest;
  }
  return { reply: [{ text: pieces() }], release: () => gate.release("") };
}

describe.each(PLATFORMS)("on %s", (platform) => {
  test("/stop passes the queue, confirms once and keeps the session", async () => {
    const rig = await running(platform);
    await rig.ask("The word is heron");
    rig.model.script(inOrder(never, "Heron."));
    rig.say("Think for ever");
    const stopped = await rig.model.until(() => rig.model.requests[1]);
    rig.say("Which word?", { from: rig.bob });
    expect(await rig.order("/status")).toContain("Session age");
    expect(await rig.order("/stop")).toBe("Stopped.");
    await rig.bot.until(() => rig.logged("reply-ended") === 4);
    expect(rig.texts().slice(2)).toEqual(["Stopped.", "Heron."]);
    expect(stopped.signal.aborted).toBe(true);
    expect(sessions(rig)).toBe(1);
    expect(await rig.order("/stop")).toBe("There is nothing to stop.");
  });

  test("/model, /status, /compact and /help work, and admins limits who changes things", async () => {
    const rig = await rigFor(platform);
    await rig.start({ claude: { model: "sonnet" }, channel: { admins: [rig.ada.id] } });
    rig.model.script(({ compacting }) =>
      compacting ? "<summary>Ada likes herons.</summary>" : "Fine.",
    );
    expect(await rig.order("/compact")).toContain("nothing to compact");
    await rig.ask("A long story about birds");
    expect(await rig.order("/status", rig.bob)).toMatch(
      /sonnet.*\n.*0 min\n.*[1-9]\d* tokens \(\d+% of \d+\)\nCost: \$0\.\d*[1-9]/,
    );
    expect(await rig.order("/help")).toMatch(
      /\/new.*\/reset.*\/stop.*\/status.*\/model.*\/compact.*\/help/s,
    );
    for (const command of ["/new", "/reset", "/model haiku", "/compact"]) {
      expect(await rig.order(command, rig.bob)).toBe("Only an admin can do that.");
    }
    rig.chat.say(rig.group, { from: rig.ada, text: "/new@other_bot" });
    expect(await rig.order("/model --oops")).toContain("not a model");
    expect(await rig.order(`/model@${rig.chat.bot.handle} haiku`)).toContain("haiku");
    await rig.ask("Again");
    expect(lastRequest(rig).model).toContain("haiku");
    await rig.order("/model default");

    expect(await rig.order("/compact")).toBe("Compacted the session.");
    await rig.ask("And now?");
    expect(lastRequest(rig).model).toContain("sonnet");
    expect(lastRequest(rig).history).toContain("Ada likes herons.");
    expect(lastRequest(rig).history).toMatch(
      /^(?!.*A long story.*herons).*word for word.*A long story/s,
    );
    expect(sessions(rig)).toBe(1);
  });

  test("a preview grows into exactly one answer, after a crash too, and never shows a silence token", async () => {
    const rig = await running(platform, { preview: true });
    const answer = streamed("It begins", " and ends.");
    rig.model.script(inOrder(answer.reply));
    const asked = rig.ask("Tell me");
    await rig.chat.until(() => rig.texts()[0] === "It begins");
    answer.release();
    expect(await asked).toEqual(["It begins and ends."]);

    const silent = streamed("NO_RE", "PLY");
    rig.model.script(inOrder(silent.reply, streamed("Cut off", "").reply, "Whole."));
    rig.say("And?");
    await rig.model.until(() => rig.model.requests.length === 2);
    silent.release();
    await rig.bot.until(() => rig.texts()[1] === "Cut off" && rig.logged("reply-ended") === 3);
    await rig.bot.end("SIGKILL");
    await rig.start({ preview: true });
    await rig.bot.until(
      () => rig.logged("turn-ended") === 1 && rig.logged("reply-ended") === rig.logged("reply"),
    );
    expect(rig.texts()).toEqual(["It begins and ends.", "Whole."]);
    expect(
      rig.chat
        .posts()
        .flatMap(({ earlier }) => earlier)
        .join(),
    ).not.toContain("NO_");
  });

  test("an album is one message, files reach the model, and the rest is named", async () => {
    const rig = await running(platform, { limits: { attachmentBytes: 5000 } });
    expect(
      await rig.ask("Which is best?", { files: [photo("a.png"), photo("b.png"), photo("c.png")] }),
    ).toEqual(["Fine."]);
    expect(lastRequest(rig).media).toHaveLength(3);
    expect(lastRequest(rig).input.match(/<chat-message /g)).toHaveLength(1);

    const file = (name, mimeType, content) => ({
      files: [{ name, mimeType, data: Buffer.from(content) }],
    });
    await rig.ask("Read", file("notes.txt", "text/plain", "\ufeffbuy oats"));
    expect(lastRequest(rig).input).toContain('<chat-file name="notes.txt" from="Ada">\nbuy oats\n');
    await rig.ask("Read", file("a.pdf", "application/pdf", "%PDF-1.4\n%%EOF"));
    expect(lastRequest(rig).media).toContain("application/pdf");
    await rig.ask("Read", file("big.txt", "text/plain", "x".repeat(5001)));
    expect(lastRequest(rig).input).toMatch(/name="big\.txt".*size limit of 5000 bytes/);
    await rig.ask("Read", file("a.zip", "application/zip", "PK\x03\x04\x14\0"));
    expect(lastRequest(rig).input).toMatch(/name="a\.zip".*not supported/);
    await rig.ask("Listen", file("voice.ogg", "audio/ogg", "OggS"));
    expect(lastRequest(rig).input).toContain("voice is not transcribed");
    expect(rig.model.requests).toHaveLength(6);
  });

  test("a call that needs permission asks by button; only an admin allows it; it outlasts a restart; a timeout denies it", async () => {
    const rig = await rigFor(platform);
    const config = { claude: { tools: ["Bash"] }, channel: { admins: [rig.ada.id] } };
    await rig.start(config);
    const ranFile = (name) => join(rig.dir, name);
    const prompts = () => rig.chat.posts().filter(({ text }) => text.startsWith("May I run"));
    async function request(name) {
      const count = prompts().length;
      // Not by order, since a killed bot's CLI may get one more request in.
      rig.model.script(({ toolResults }) =>
        toolResults.length > 0
          ? `After ${name}.`
          : [{ tool: "Bash", input: { command: `touch ${ranFile(name)}` } }],
      );
      rig.say(name);
      const prompt = await rig.chat.until(() => prompts()[count]);
      expect(prompt.text).toContain(`\ntouch ${ranFile(name)}\n`);
      return prompt;
    }
    const ran = async (name) =>
      (await rig.chat.until(() => rig.texts().includes(`After ${name}.`))) &&
      existsSync(ranFile(name));

    const allowed = await request("allowed");
    expect(await rig.chat.press(allowed, "Allow", rig.bob)).toBe("Only an admin can do that.");
    expect(existsSync(ranFile("allowed"))).toBe(false);
    expect(await rig.chat.press(allowed, "Allow", rig.ada)).toBe("Allowed.");
    expect(await ran("allowed")).toBe(true);

    await rig.chat.press(await request("denied"), "Deny", rig.ada);
    expect(await ran("denied")).toBe(false);
    await rig.bot.until(() => rig.logged("reply-ended") === 4);

    const open = await request("restarted");
    await rig.bot.until(() => rig.logged("reply-ended") === 5);
    await rig.bot.end("SIGKILL");
    await rig.start(config);
    expect(await rig.chat.press(open, "Allow", rig.ada)).toBe("Allowed.");
    expect(await ran("restarted")).toBe(true);
    expect(prompts()).toHaveLength(3);

    await rig.bot.end();
    await rig.start({ ...config, limits: { approvalSeconds: 0.3 } });
    const ignored = await request("ignored");
    expect(await ran("ignored")).toBe(false);
    const edited = ({ id }, outcome) =>
      rig.chat.until(() => rig.chat.posts().find((it) => it.id === id && outcome.test(it.text)));
    expect((await edited(ignored, /Nobody answered in time.$/)).buttons).toEqual([]);
    expect((await edited(open, /Allowed by .?Ada/)).buttons).toEqual([]);
  });

  test("a flood from one sender meets the limit and one notice, and costs others nothing", async () => {
    const rig = await running(platform, { limits: { turnsPerMinute: 2 } });
    await rig.ask("one");
    await rig.ask("two");
    rig.say("three");
    await rig.bot.until(() => rig.logged("reply-ended") === 3);
    rig.say("four");
    rig.say("five");
    await rig.order("/model default");
    expect(await rig.ask("mine", { from: rig.bob })).toEqual(["Fine."]);
    expect(rig.texts().filter((text) => text.includes("too many messages"))).toHaveLength(1);
    expect(rig.model.requests).toHaveLength(3);
    expect(lastRequest(rig).input.match(/three|four|five|mine/g)).toEqual([
      "three",
      "four",
      "five",
      "mine",
    ]);
  });
});

test("the commands are in Telegram's menu", async () => {
  const rig = await running("telegram");
  expect(await rig.chat.until(() => rig.chat.menu().length > 0 && rig.chat.menu())).toEqual([
    "new",
    "reset",
    "stop",
    "status",
    "model",
    "compact",
    "help",
    ...["schedules", "mute", "unmute", "diff", "undo", "effort", "sessions", "resume"],
    ...["timezone", "memory"],
    ...["deny", "allow", "disallow", "block", "unblock", "unpair", "mode", "rules", "project"],
  ]);
});

test("a Discord slash command gets one answer", async () => {
  const rig = await running("discord");
  await rig.chat.until(() => rig.chat.commands().length === CHAT_COMMANDS.length);
  expect(await rig.chat.slash(rig.group, rig.ada, "model", "haiku")).toBe(true);
  await rig.bot.until(() => rig.logged("reply-ended") === 1);
  expect(rig.texts()).toEqual(["Model: `haiku`"]);
});

test("a migrated Telegram group keeps its session and gets the answer", async () => {
  const rig = await rigFor("telegram");
  const basic = rig.chat.basicGroup();
  await rig.start({ channel: { chats: [basic.chat] } });
  const slow = held();
  rig.model.script(inOrder(slow.reply, "Second."));
  rig.say("The word is heron", {}, basic);
  await rig.model.until(() => rig.model.requests.length === 1);
  const upgraded = rig.chat.migrate(basic);
  slow.release("First.");
  await rig.bot.until(() => rig.logged("reply-ended") === 1);
  await rig.start({ channel: { chats: [upgraded.chat] } });
  rig.say("Which word?", {}, upgraded);
  await rig.chat.until(() => rig.texts(upgraded).length === 2);
  expect(sessions(rig)).toBe(1);
});
