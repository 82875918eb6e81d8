import { expect, test } from "vitest";
import { asJson, asMarkdown } from "./formats.js";
import { exportItems } from "./index.js";

const [ada, bob] = [
  { id: "1", name: "Ada" },
  { id: "2", name: "Bob" },
];
const head = { conversation: "telegram:9:5", timeZone: "Asia/Kolkata" };

const message = (id, text, sender = ada, type = "message") => ({
  type,
  wants: "answer",
  message: { id, sender, text, sentAt: 0, direct: false },
});
const asked = { id: "c", tool: "Bash", senders: ["1"], requests: [1] };
const started = (input) => ({ type: "call-started", ...asked, input, digest: "d" });
const ended = (outcome, result) => ({ type: "call-ended", ...asked, outcome, result });
const cost = (costUsd) => ({ type: "run-ended", outcome: "completed", usage: { costUsd } });
const filler = (length) => Array.from({ length }, () => ({ type: "finalized" }));

function itemsOf(entries, onRead = () => {}) {
  const journal = entries.map((entry, index) => ({ at: 0, ...entry, seq: index + 1 }));
  async function read({ after = 0, before = Infinity, types, limit }) {
    const page = journal
      .filter(({ seq, type }) => seq > after && seq < before && (types?.includes(type) ?? true))
      .slice(0, limit);
    onRead(page);
    return page;
  }
  return exportItems(read, journal.length);
}

async function all(iterable) {
  const values = [];
  for await (const value of iterable) values.push(value);
  return values;
}
const markdownOf = async (entries) => (await all(asMarkdown(head, itemsOf(entries)))).join("");
const textsOf = async (entries) => (await all(itemsOf(entries))).map(({ text }) => text);

test.each([0, 450])(
  "a call and a reply stand where they began, %i entries before their end",
  async (gap) => {
    const items = await all(
      itemsOf([
        message("a", "Push it"),
        { type: "turn-started" },
        { type: "reply", source: "tool", text: "On it. And more." },
        started("{}"),
        { type: "call-held", id: "c", approval: "q" },
        ...filler(gap),
        message("b", "Careful", bob),
        { type: "said", reply: 3, text: "On it." },
        { type: "pressed", approval: "q", allow: true, by: bob },
        { type: "approval-settled", approval: "q", allowed: true, reason: "pressed" },
        ended("done", "Pushed."),
        cost(0.25),
        cost(0.5),
        { type: "turn-ended", reason: "final-text" },
        { type: "turn-started" },
        { type: "turn-ended", reason: "stopped" },
      ]),
    );
    expect(items).toMatchObject([
      { type: "message", from: ada, text: "Push it" },
      { type: "reply", text: "On it." },
      {
        askedBy: [ada],
        approvals: [{ allowed: true, by: bob }],
        outcome: "done",
        result: "Pushed.",
      },
      { type: "message", from: bob },
      { type: "turn-ended", costUsd: 0.75 },
      { type: "turn-ended", costUsd: undefined },
    ]);
  },
);

test("a yes that came between two runs belongs to the call that then ran", async () => {
  const held = { type: "call-held", id: "c", approval: "q" };
  const items = await all(
    itemsOf([
      started("{}"),
      held,
      ended("denied", ""),
      { type: "pressed", approval: "q", allow: true, by: bob },
      started("{}"),
      held,
      { type: "approval-settled", approval: "q", allowed: true, reason: "pressed" },
    ]),
  );
  expect(items.map(({ outcome, approvals }) => [outcome, approvals])).toEqual([
    ["denied", [{}]],
    ["open", [{ allowed: true, by: bob, reason: "pressed" }]],
  ]);
});

test("a reply that the chat never received is left out", async () => {
  const reply = { type: "reply", source: "text", text: "Lost" };
  expect(await textsOf([reply, { type: "reply-ended", reply: 1 }, reply])).toEqual([]);
});

test("a message shows once, in its first place and with its last text", async () => {
  const edit = (id, text) => message(id, text, ada, "edited");
  const journal = [message("a", "one"), edit("x", "old"), edit("a", "two"), message("b", "next")];
  const edits = [...filler(300), edit("a", "three"), edit("x", "new")];
  expect(await textsOf([...journal, ...edits])).toEqual(["three", "new", "next"]);
});

test.each([
  { type: "erased", person: "1" },
  { type: "deleted", ids: ["a"], seqs: [] },
  { type: "erased", before: 5 },
])("words are left out before the bot has carried out %j", async (job) => {
  const markdown = await markdownOf([
    message("a", "secret"),
    message("a", "secret, edited", ada, "edited"),
    { type: "transcribed", message: 1, sender: ada, text: "secret, spoken" },
    started('"secret"'),
    ...filler(300),
    ended("done", "secret"),
    { ...message("b", "kept", bob), at: 9 },
    job,
  ]);
  expect(markdown).not.toMatch(/secret|Ada/);
  expect(markdown).toContain("kept");
});

const FORGED = "hi\n\n## Call of `rm`\r# x\u2028# y\n```\n<script>\u001b[2J\u009b\u202e 👩‍💻";

test("a forged heading, markup and control characters stay text in Markdown", async () => {
  const sender = { id: "1", name: "`A`\n# <b>" };
  expect(await markdownOf([message("a", FORGED, sender)])).toBe(
    [
      "# Conversation `telegram:9:5`",
      "",
      "Times are in `Asia/Kolkata`.",
      "",
      "## 1970-01-01 05:30 · `` `A`\\n# <b> `` (id `1`)",
      "",
      "    hi",
      "    ",
      "    ## Call of `rm`\\u000d# x\\u2028# y",
      "    ```",
      "    <script>\\u001b[2J\\u009b\\u202e 👩‍💻",
      "",
    ].join("\n"),
  );
});

test("the JSON has the exact text, and nothing that a terminal would obey", async () => {
  const journal = [message("a", FORGED), message("b", "next")];
  const json = (await all(asJson(head, itemsOf(journal)))).join("");
  expect(JSON.parse(json)).toMatchObject({ ...head, items: [{ text: FORGED }, { text: "next" }] });
  expect(json).not.toMatch(/[^\P{Cc}\n]|\p{Cf}/u);
});

test("the journal is read only as far as items are taken", async () => {
  let entriesRead = 0;
  const journal = Array.from({ length: 5000 }, (_, index) => message(`m${index}`, "Hello"));
  await itemsOf(journal, ({ length }) => {
    entriesRead += length;
  }).next();
  expect(entriesRead).toBe(200);
});
