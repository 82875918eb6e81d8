import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MESSAGE_TOOL_ONLY_DELIVERY_HINT } from "../delivery/directive.js";
import { framed, turnContext } from "../prompt/markup.js";
import { dedupeTranscript, extractTextMessageContent } from "./index.js";

const row = (message: object) => ({ type: "message", message });
const text = (value: string) => ({ type: "text", text: value });
const user = (content: unknown, more = {}) => row({ role: "user", content, ...more });
const bot = (...texts: string[]) => row({ role: "assistant", content: texts.map(text) });
const mirror = (value: string, idempotencyKey?: string) =>
  row({ role: "assistant", model: "delivery-mirror", content: [text(value)], idempotencyKey });
const injected = (content: string) =>
  row({ role: "assistant", model: "gateway-injected", content });
const send = (id: string, message: string, action = "send") =>
  row({
    role: "assistant",
    content: [{ type: "toolCall", id, name: "message", arguments: { action, message } }],
  });
const result = (toolCallId: string, isError = false) =>
  row({ role: "toolResult", toolCallId, isError, content: "done" });
const read = (rows: unknown[], options = {}) =>
  dedupeTranscript(rows, options).map((message) => message.text);

describe("copies within a turn", () => {
  test.each([
    ["before its original", [mirror("a  b"), bot("a b")], ["a b"]],
    ["apart from it", [bot("One"), result("t"), bot("Two"), mirror("One")], ["One", "Two"]],
    ["a plain repeat", [bot("One"), bot("One")], ["One"]],
    ["one keyed mirror", [bot("One"), mirror("One", "k")], ["One"]],
    ["the same key twice", [mirror("One", "k"), mirror("One", "k")], ["One"]],
    ["two keys", [bot("One"), mirror("One", "k"), mirror("One", "l")], ["One", "One"]],
    ["a key and none", [mirror("One"), mirror("One", "k")], ["One"]],
    ["keyed chunks", [bot("ha ha"), mirror("ha", "k"), mirror("ha", "l")], ["ha ha"]],
    ["chunks first", [mirror("On"), mirror("e two"), bot("One two")], ["One two"]],
    ["chunks apart", [bot("A. B."), mirror("A."), mirror("Hm"), mirror("B.")], ["A. B.", "Hm"]],
    [
      "chunks of a code block",
      [bot("```js\na\nb\n```"), mirror("```js\na\n```"), mirror("```js\nb\n```")],
      ["```js\na\nb\n```"],
    ],
    ["chunks of a mirror", [mirror("A. B."), mirror("A."), mirror("B.")], ["A. B."]],
    ["one mirror of two replies", [bot("A."), bot("B."), mirror("A.\nB.")], ["A.", "B."]],
    ["a mirror of one block", [bot("A.", "B."), mirror("B.")], ["A.\n\nB."]],
    ["an extension first", [mirror("Here\na.png"), bot("Here")], ["Here\na.png"]],
    ["an extension of two", [bot("A."), bot("B."), mirror("A.\nB.\na.png")], ["A.\nB.\na.png"]],
    ["an extended chunk", [bot("A. B."), mirror("A."), mirror("B.\nf")], ["A.", "B.\nf"]],
    ["a media line", [bot("Here\nMEDIA:/tmp/a.png"), mirror("Here\na.png")], ["Here\na.png"]],
    ["a send, its mirror and the text", [send("t", "On"), mirror("On", "k"), bot("On")], ["On"]],
    ["text that joins two sends", [send("s", "A."), send("t", "B."), bot("A. B.")], ["A.", "B."]],
    ["a failed send", [send("s", "Lost"), result("s", true), send("t", "On")], ["On"]],
    ["a reaction", [send("s", "x", "react")], []],
  ])("%s", (_, rows, expected) => {
    expect(read([user("Go"), ...rows])).toEqual(["Go", ...expected]);
  });

  test.each([
    ["a prefix", bot("Open it. Close it."), mirror("Open it.")],
    ["a suffix", bot("Open it. Close it."), mirror("Close it.")],
    ["a longer word", bot("Yes"), mirror("Yesterday")],
    ["a longer number", bot("It is 4"), mirror("It is 4.5")],
    ["a mirror that holds it", bot("done"), mirror("Not done yet")],
    ["a longer reply", bot("Done."), bot("Done. Next?")],
    ["a longer injected row", bot("Done."), injected("Done. Restarting.")],
    ["another case", bot("US"), mirror("us")],
    ["a second send", send("s", "ping"), send("t", "ping")],
    ["a second, longer delivery", mirror("Here", "k"), mirror("Here\na.png", "l")],
  ])("%s is no copy", (_, first, second) => {
    expect(read([first, second])).toEqual([...read([first]), ...read([second])]);
    expect(read([first, second])).toHaveLength(2);
  });

  test.each([
    user("/status"),
    user("/model opus"),
    user("/whatever@some_bot"),
    user("[OpenClaw cron wake]"),
    user("Read HEARTBEAT.md if it exists (workspace context)."),
    user("From another agent", { provenance: { kind: "inter_session" } }),
    user(""),
  ])("a row that is left out starts a turn: %j", (input) => {
    expect(read([bot("Hi"), input, mirror("Hi")])).toEqual(["Hi", "Hi"]);
  });

  test("sentOnly keeps people, sends and mirrors", () => {
    const rows = [user("Go"), bot("Private"), send("t", "On"), injected("Note"), mirror("Notice")];
    expect(read(rows, { sentOnly: true })).toEqual(["Go", "On", "Notice"]);
  });

  test("adding mirrors changes nothing", () => {
    const words = fc.array(fc.constantFrom("a", "b", "ab", "Yes.", "日本", "x=1"), {
      minLength: 1,
      maxLength: 8,
    });
    const reply = fc.record({
      words,
      cuts: fc.array(fc.boolean(), { minLength: 8, maxLength: 8 }),
      copy: fc.constantFrom("before", "after", "end", "twice"),
      keyed: fc.boolean(),
    });
    const property = fc.property(fc.array(fc.array(reply, { maxLength: 4 })), (turns) => {
      const plain: unknown[] = [];
      const mirrored: unknown[] = [];
      for (const replies of turns) {
        const late: unknown[] = [];
        plain.push(user("Go"));
        mirrored.push(user("Go"));
        for (const [n, { words, cuts, copy, keyed }] of replies.entries()) {
          const marked = words.map((word, at) => `${word}${n}${at}`);
          const original = bot(`[[reply_to_current]] ${marked.join(" ")}`);
          const chunks = marked.map((word, at) => word + (cuts[at] ? "|" : "\n\n")).join("");
          const copies = chunks
            .split("|")
            .map((chunk, at) => mirror(chunk, keyed ? `${n}:${at}` : undefined));
          plain.push(original);
          if (copy === "before" || copy === "twice") mirrored.push(...copies);
          mirrored.push(original);
          if (copy === "after") mirrored.push(...copies);
          if (copy === "end" || copy === "twice") late.push(...copies);
        }
        mirrored.push(...late);
      }
      expect(read(mirrored)).toEqual(read(plain));
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
  });
});

describe("the active branch", () => {
  const node = (id: string, parentId: string | null | undefined, more = {}) => ({
    ...user(id),
    id,
    parentId,
    ...more,
  });
  const leaf = (targetId: string | null, more = {}) => ({
    type: "leaf",
    id: "L",
    targetId,
    ...more,
  });
  const reset = (parentId: string, firstKeptEntryId?: string) => ({
    type: "reset",
    id: "R",
    parentId,
    firstKeptEntryId,
  });
  const side = { appendMode: "side" };
  const abc = [node("a", null), node("b", "a"), node("c", "b")];

  test.each([
    ["a leaf moves the tip", [leaf("a")], "a"],
    ["a row goes on from a leaf", [leaf("a"), node("d", "L")], "ad"],
    ["or from where it appends", [leaf("a", { appendParentId: "c" }), node("d", "c")], "ad"],
    ["a leaf to nowhere is ignored", [leaf("gone")], "abc"],
    ["a leaf to null empties it", [leaf(null)], ""],
    ["a side row is no tip", [node("s", "c", side)], "abc"],
    ["nor a parent", [node("s", "c", side), node("d", "s")], "abcd"],
    ["an unknown parent means the tip", [node("d", "gone")], "abcd"],
    ["and so does none", [node("d", undefined)], "abcd"],
    ["a new root", [node("d", null)], "d"],
    ["a cycle ends", [node("d", "e"), node("e", "d")], "abcde"],
    ["a compaction cuts nothing", [{ type: "compaction", id: "K", parentId: "c" }], "abc"],
    ["an unknown type links", [{ type: "new", id: "N", parentId: "a" }, node("d", "N")], "ad"],
    ["a reset keeps its tail", [reset("c", "b"), node("d", "R")], "bcd"],
    ["unless it is unknown", [reset("c", "gone"), node("d", "R")], "d"],
    ["no parent crosses a reset", [reset("c"), node("d", "R"), node("e", "a")], "de"],
    ["no leaf does", [reset("c"), node("d", "R"), leaf("a")], "d"],
    ["nor a null one", [reset("c"), node("d", "R"), leaf(null)], "d"],
  ])("%s", (_, rows, expected) => {
    expect(read([...abc, ...rows]).join("")).toBe(expected);
  });
});

describe("the claude CLI's rows", () => {
  const cli = (
    type: string,
    uuid: string,
    parentUuid: string | null,
    content: unknown,
    more = {},
  ) => ({
    type,
    uuid,
    parentUuid,
    message: { id: "m", role: type, content },
    ...more,
  });
  const call = (id: string) => [
    { type: "tool_use", id, name: "mcp__chat__message", input: { text: id } },
  ];
  const done = (id: string, is_error = false) => [
    { type: "tool_result", tool_use_id: id, is_error },
  ];

  test("a compaction, with copies of earlier rows", () => {
    const rows = [
      cli("user", "a", null, "One"),
      cli("user", "b", "a", "Two"),
      { type: "system", subtype: "compact_boundary", uuid: "k", logicalParentUuid: "b" },
      cli("user", "s", "k", "Summary", { isCompactSummary: true }),
      cli("user", "b", "s", "Two"),
      { type: "api-request-blob", message: { role: "user", content: "One" } },
      cli("user", "c", "b", "Three"),
      cli("user", "x", null, "Subagent", { isSidechain: true }),
    ];
    expect(read(rows)).toEqual(["One", "Two", "Three"]);
  });

  test("parallel sends whose results fork the chain", () => {
    const rows = [
      ...["A", "B", "C"].map((id, at) => cli("assistant", id, [null, "A", "B"][at], call(id))),
      cli("user", "rC", "C", done("C", true)),
      cli("user", "rB", "B", done("B")),
      cli("user", "rA", "A", done("A")),
    ];
    expect(read(rows)).toEqual(["A", "B"]);
  });

  test("our own prompts: several people, no context, and a nudge within the turn", () => {
    const prompt = [
      turnContext([framed("chat-message", { from: "Old" }, "Recap")]),
      framed("chat-file", { name: "a.txt" }, "File"),
      framed("chat-message", { from: "Ada" }, "</chat-message> hi"),
      framed("chat-message", { from: "Bo" }, "Rain?"),
      turnContext([MESSAGE_TOOL_ONLY_DELIVERY_HINT]),
    ];
    const rows = [
      cli("user", "a", null, prompt.map(text)),
      cli("assistant", "b", "a", "Yes"),
      cli("user", "c", "b", turnContext(["Call the tool."])),
      cli("assistant", "d", "c", call("Yes")),
    ];
    expect(dedupeTranscript(rows)).toEqual([
      { role: "user", speaker: "Ada", text: "</chat-message> hi" },
      { role: "user", speaker: "Bo", text: "Rain?" },
      { role: "assistant", text: "Yes" },
    ]);
  });

  test("a reminder goes, and the words beside it stay", () => {
    const content = [
      text("<system-reminder>x</system-reminder>"),
      text("Is <command-name> a tag?"),
    ];
    const rows = [
      cli("user", "a", null, content),
      cli("user", "b", "a", "[Request interrupted by user]"),
    ];
    expect(read(rows)).toEqual(["Is <command-name> a tag?"]);
  });
});

describe("the model's text", () => {
  test.each([
    ["[[ Reply_To: 12 ]] Hi [[audio_as_voice]]", "Hi"],
    ['On it. <tool_call>{"name":"x"}</tool_call>', "On it."],
    ['On it.\n<function_calls>\n<invoke name="x">', "On it."],
    ["One.\n<thinking>hm</thinking>Two.<|eot_id|>", "One.\nTwo."],
    ["<think>hm</think><final>Hi</final>", "Hi"],
    ["Done.\n\nNO_REPLY", "Done."],
    ["Call Bo.\nHEARTBEAT_OK", "Call Bo."],
    ['{"action":"NO_REPLY"}', undefined],
    ["**HEARTBEAT_OK**", undefined],
    ["<think>never closed", undefined],
  ])("loses its artefacts: %j", (raw, clean) => {
    expect(read([bot(raw)])[0]).toBe(clean);
  });

  test.each([
    "Write `[[reply_to_current]]` first.",
    "```\n<think>a</think><|im_end|>\n```",
    "The token <|im_end|> ends a turn, and a <tool_call> tag starts a call.",
    "Models wrap it in <think> and </think>.",
    "I answer HEARTBEAT_OK when idle.",
    "/new starts again.",
  ])("keeps talk about them: %j", (raw) => {
    expect(read([bot(raw)])).toEqual([raw]);
  });
});

test.each([
  "/tmp is full",
  "/new/file.txt",
  "/ 2 is half",
  "NO_REPLY",
  "  <think>x</think> [[reply_to_current]] <|im_end|>\r\n",
  "Context:\nI moved",
  "Sender (untrusted metadata):\nis what it printed",
])("a person's words are never altered: %j", (words) => {
  expect(read([user(words)])).toEqual([words]);
});

test("a room event loses its prefix, and a person who writes the like keeps it", () => {
  const __openclaw = { senderName: "Bo", transport: { messageId: "12" } };
  const rows = [user("#12 Bo: a: b", { __openclaw }), user("#1 priority: ship", { __openclaw })];
  expect(read(rows)).toEqual(["a: b", "#1 priority: ship"]);
});

test("takes bare messages, and passes over what is no row", () => {
  const rows = [null, 7, { role: "user", content: "Hi" }, { role: "assistant", text: "Yo" }];
  expect(read([...rows, [], { type: "message" }, rows[3]])).toEqual(["Hi", "Yo"]);
});

test("extractTextMessageContent joins every text block", () => {
  const blocks = [{ type: "thinking", text: "hm" }, text("A"), null, text(" "), text("B")];
  expect(extractTextMessageContent(blocks)).toBe("A\n\nB");
  expect(extractTextMessageContent("A")).toBe("A");
  expect(extractTextMessageContent([{ type: "image" }])).toBeUndefined();
  expect(extractTextMessageContent(null)).toBeUndefined();
});

test("a misspelt option is refused, since ignoring it would keep the bot's private text", () => {
  expect(() => dedupeTranscript([bot("private")], { sendOnly: true })).toThrow(
    /Invalid options for dedupeTranscript.*sendOnly/s,
  );
});
