import { MESSAGE_TOOL_ONLY_DELIVERY_HINT as HINT } from "@turnkeeper/core";
import { sqlite } from "@turnkeeper/sqlite";
import { describe, expect, test } from "vitest";
import { PLATFORMS } from "../rig.js";
import { inOrder, lastRequest, occurrences, rigFor, running } from "./support.js";

const records = (file) => file.split("\n").filter((line) => /^(user|assistant)\b/.test(line));

describe.each(PLATFORMS)("on %s", (platform) => {
  test("turn 2 has turn 1's session, system prompt and history, and /new leaves clean memory", async () => {
    const rig = await running(platform, { systemPrompt: "You are Wren." });
    rig.model.script(
      inOrder(
        [{ thinking: "secret musing" }, { text: "Noted: heron." }],
        "It was heron.",
        "Hello.",
      ),
    );

    expect(await rig.ask("The word is heron")).toEqual(["Noted: heron."]);
    expect(await rig.ask("Which word?")).toEqual(["It was heron."]);
    const [first, second] = rig.model.requests;
    expect(second.sessionId).toBe(first.sessionId);
    expect(second.system).toBe(first.system);
    expect(first.system).toContain("You are Wren.");
    expect(occurrences(second.history, "The word is heron")).toBe(1);
    expect(second.history).toContain("Noted: heron.");
    expect(first.input).toContain("This is a group chat");
    expect(second.input).not.toContain("This is a group chat");
    expect(second.history).not.toContain("Delivery:");
    expect(first.tools.toSorted()).toEqual(
      ["message", "recall", "remember", "schedule"].map((name) => `mcp__chat__${name}`),
    );

    expect(await rig.order("/new")).toBe("Started a new session.");
    const at = `@${rig.chat.bot.handle}`;
    expect(rig.memory().map(records)).toEqual([
      [
        `user (Ada): ${at} The word is heron`,
        "assistant: Noted: heron.",
        `user (Ada): ${at} Which word?`,
        "assistant: It was heron.",
      ],
    ]);
    expect(rig.memory()[0]).not.toMatch(/secret musing|turn-context/);

    await rig.ask("Hi");
    expect(lastRequest(rig).sessionId).not.toBe(first.sessionId);
    expect(lastRequest(rig).history).not.toContain("heron");
    await rig.order("/reset");
    await rig.order("/new");
    expect(rig.memory()).toHaveLength(2);
    expect(await rig.bot.end()).toMatchObject({ code: 0, stderr: "" });
    expect(rig.texts()).toHaveLength(6);
  });

  test("each tool-only turn carries one directive, fresh or resumed, and its stored row none", async () => {
    const config = { delivery: "message_tool_only" };
    const rig = await running(platform, config);
    rig.model.script(() => [
      { text: "private aside" },
      { send: `Answer ${rig.model.requests.length}`, final: true },
    ]);
    expect(await rig.ask("One")).toEqual(["Answer 1"]);
    expect(await rig.ask("Two")).toEqual(["Answer 2"]);
    await rig.start(config);
    expect(await rig.ask("Three")).toEqual(["Answer 3"]);
    expect(rig.model.requests.map(({ input }) => occurrences(input, HINT))).toEqual([1, 1, 1]);
    expect(new Set(rig.model.requests.map(({ sessionId }) => sessionId)).size).toBe(1);
    expect(occurrences(lastRequest(rig).history, "Answer 2")).toBe(1);

    await rig.order("/new");
    const store = sqlite(`${rig.dir}/data`);
    const stored = JSON.stringify(await store.read(rig.conversation())) + rig.memory().join();
    await store.close();
    expect(stored).toContain("Three");
    expect(stored).not.toMatch(/Delivery:|private aside/);
    expect(records(rig.memory()[0])).toHaveLength(6);
  });

  // A reply on Slack is a thread, which `slack.test.ts` covers.
  test.skipIf(platform === "slack")(
    "a direct chat and a reply to the bot address it; an unlisted chat is only logged, once",
    async () => {
      const rig = await running(platform);
      const stranger = rig.chat.group();
      rig.say("unlisted one", {}, stranger);
      rig.say("unlisted two", {}, stranger);
      expect(await rig.ask("Psst", { mention: false }, { chat: rig.ada.id })).toEqual(["Fine."]);
      expect(lastRequest(rig).input).not.toContain("group chat");
      await rig.ask("Hi");
      const replyTo = rig.chat.posts(rig.group)[0].id;
      expect(await rig.ask("Why?", { mention: false, replyTo, from: rig.bob })).toEqual(["Fine."]);
      expect(lastRequest(rig).input).toMatch(
        /from="Bob" user="\d+" at="[\d-]+ [\d:]+" replying-to="[^"]+" quote="Fine\."/,
      );

      expect(rig.texts(stranger)).toEqual([]);
      expect(
        rig.bot.log.filter(({ event }) => event === "unlisted-chat").map(({ chat }) => chat),
      ).toEqual([stranger.chat]);
      expect((await rig.command(["status", "--json"])).stdout).not.toContain(stranger.chat);
    },
  );

  test("unaddressed messages are context, room events or nothing, as each chat is set", async () => {
    const rig = await rigFor(platform);
    const [room, deaf, always] = [rig.chat.group(), rig.chat.group(), rig.chat.group()];
    const chats = [
      rig.group.chat,
      { id: room.chat, unaddressed: "room_event" },
      { id: deaf.chat, unaddressed: "ignore" },
      { id: always.chat, alwaysOn: true, systemPrompt: "Be a pirate." },
    ];
    await rig.start({ channel: { chats } });
    const aside = { mention: false, from: rig.bob };

    rig.say("lunch at noon", aside);
    rig.say("@bot spam", { fromBot: true, from: rig.chat.person("Spambot") });
    rig.say("never stored", aside, deaf);
    await rig.ask("When is lunch?");
    expect(rig.model.requests).toHaveLength(1);
    expect(lastRequest(rig).input).toMatch(/from="Bob"[^>]*>\nlunch at noon\n/);
    await rig.ask("And again?");
    expect(occurrences(lastRequest(rig).history, "lunch at noon")).toBe(1);
    await rig.ask("Heard anything?", {}, deaf);
    expect(lastRequest(rig).history).not.toContain("never stored");
    expect(await rig.ask("no mention", aside, always)).toEqual(["Fine."]);
    expect(lastRequest(rig).system).toContain("Be a pirate.");

    expect(await rig.ask("nice weather", aside, room)).toEqual([]);
    expect(occurrences(lastRequest(rig).input, "stay silent by default")).toBe(1);
    rig.model.script(inOrder({ status: 401, type: "authentication_error", message: "no" }));
    expect(await rig.ask("still nice", aside, room)).toEqual([]);
    rig.model.script(() => [{ send: "Rain is coming.", final: true }]);
    expect(await rig.ask("picnic?", aside, room)).toEqual(["Rain is coming."]);
    expect(rig.chat.typings(room)).toBe(0);
  });

  test("the group intro comes again when activation changes, in the same session", async () => {
    const rig = await running(platform);
    await rig.ask("One");
    await rig.start({ unaddressed: "room_event" });
    await rig.ask("Two");
    await rig.ask("Three");
    expect(rig.model.requests.map(({ input }) => input.includes("This is a group chat"))).toEqual([
      true,
      true,
      false,
    ]);
    expect(new Set(rig.model.requests.map(({ sessionId }) => sessionId)).size).toBe(1);
  });
});
