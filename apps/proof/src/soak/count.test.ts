import { describe, expect, test } from "vitest";
import { countChat } from "./count.js";
import { parseOptions } from "./options.js";
import { checkHistory, checkMemory } from "./remembered.js";
import { countReminders, reminder } from "./reminders.js";
import { idsWithRuns, sentParts } from "./sent-parts.js";
import { NOTICES, PRIVATE, piece } from "./texts.js";

const sent = [1, 2, 3, 4, 5, 6].map((number) => ({
  number,
  id: `m${number}`,
  endsSession: number === 5,
}));

/** A flawless chat. `order` says which of its parts were posted, and `doubts` what is recorded. */
function chat(platform, order = [0, 1, 2, 3, 4, 5], doubts = {}) {
  const parts = [
    { text: piece(platform, [1, 2], 1, 1) },
    { text: piece(platform, [3], 1, 2) },
    { text: piece(platform, [3], 2, 2) },
    { text: NOTICES.noAnswer, noticeFor: ["m4"] },
    { text: NOTICES.newSession, noticeFor: ["m5"] },
    { text: piece(platform, [6], 1, 1) },
  ].map((part, index) => ({
    id: doubts[index]?.unconfirmed ? undefined : `p${index}`,
    resends: 0,
    unconfirmed: false,
    ...part,
    ...doubts[index],
  }));
  const posts = order.map((part, at) => ({
    id: order.lastIndexOf(part) === at ? `p${part}` : `copy${at}`,
    text: parts[part]?.text ?? part,
  }));
  return { platform, sent, posts, parts };
}

const kinds = (evidence) => countChat(evidence).violations.map(({ kind }) => kind);

describe.each(["telegram", "discord"])("counting on %s", (platform) => {
  test("tells answers from notices", () => {
    expect(countChat(chat(platform))).toEqual({
      answered: 4,
      notices: [
        { text: NOTICES.noAnswer, about: [4] },
        { text: NOTICES.newSession, about: [5] },
      ],
      unconfirmed: 0,
      recordedDuplicates: 0,
      violations: [],
    });
  });

  test.each([
    ["a lost answer", [1, 2, 3, 4, 5], ["lost", "lost"]],
    ["a lost part", [0, 1, 3, 4, 5], ["lost"]],
    ["a lost notice", [0, 1, 2, 4, 5], ["lost"]],
    ["a duplicate", [0, 0, 1, 2, 3, 4, 5], ["duplicate"]],
    ["a duplicate notice", [0, 1, 2, 3, 3, 4, 5], ["duplicate"]],
    ["swapped answers", [1, 2, 0, 3, 4, 5], ["out of order"]],
    ["swapped parts", [0, 2, 1, 3, 4, 5], ["out of order"]],
    ["a late notice", [0, 1, 2, 3, 5, 4], ["out of order"]],
    ["private text", [0, 1, 2, 3, 4, 5, PRIVATE], ["stray"]],
    ["a cut part", [0, 1, "About 3, piece 2 of 2. word", 3, 4, 5], ["stray", "lost"]],
    ["another chat's answer", [0, 1, 2, 3, 4, 5, piece(platform, [7], 1, 1)], ["stray"]],
    [
      "a second answer",
      [0, piece(platform, [2], 1, 1), 1, 2, 3, 4, 5],
      ["out of order", "duplicate"],
    ],
  ])("catches %s", (_, order, found) => {
    expect(kinds(chat(platform, order))).toEqual(found);
  });

  test("lets a turn speak anew only if a message has steered it", () => {
    const evidence = chat(platform, [piece(platform, [1], 1, 1), 0, 1, 2, 3, 4, 5]);
    expect(kinds({ ...evidence, steering: ["m2"] })).toEqual([]);
    expect(kinds(evidence)).toEqual(["out of order", "duplicate"]);
  });
});

test("a record excuses one copy of its own part, and only on Telegram", () => {
  const doubts = { 1: { resends: 1 }, 3: { resends: 1 } };
  const twice = [0, 1, 1, 2, 3, 3, 4, 5];
  expect(countChat(chat("telegram", twice, doubts))).toMatchObject({
    recordedDuplicates: 2,
    violations: [],
  });
  expect(kinds(chat("discord", twice, doubts))).toEqual(["duplicate", "duplicate"]);
  expect(kinds(chat("telegram", [0, 1, 1, 1, 2, 3, 4, 5], doubts))).toEqual(["duplicate"]);
  expect(kinds(chat("telegram", [0, 1, 1, 1, 2, 3, 4, 5], { 1: { resends: 2 } }))).toEqual([]);
  expect(kinds(chat("telegram", [0, 1, 2, 2, 3, 4, 5], doubts))).toEqual(["duplicate"]);
});

test("an unconfirmed part counts as an answer only if the chat shows it", () => {
  const doubts = { 2: { unconfirmed: true }, 3: { unconfirmed: true } };
  const count = (order) => countChat(chat("telegram", order, doubts));
  expect(count([0, 1, 4, 5])).toMatchObject({ answered: 3, unconfirmed: 2, violations: [] });
  expect(count(undefined)).toMatchObject({ answered: 4, unconfirmed: 0, violations: [] });
});

test("a possible duplicate is read for the part that was resent", () => {
  const journal = [
    { type: "message", message: { id: "m1" } },
    { type: "turn-started", requests: [1] },
    { type: "reply", source: "tool", text: "one\n\ntwo", turn: 2, key: "m1#0" },
    { type: "send-deferred", reply: 3, mayDouble: true },
    { type: "send-deferred", reply: 3 },
    { type: "part-ended", reply: 3, part: 0, outcome: "sent", id: "p1" },
    { type: "part-ended", reply: 3, part: 1, outcome: "sent", id: "p2" },
    { type: "reply", source: "notice", text: "No.", turn: 2, key: "m1#1" },
    { type: "part-ended", reply: 8, part: 0, outcome: "unconfirmed" },
  ].map((entry, index) => ({ ...entry, seq: index + 1 }));
  expect(sentParts(journal)).toEqual([
    { text: "one", id: "p1", resends: 1, unconfirmed: false },
    { text: "two", id: "p2", resends: 0, unconfirmed: false },
    { text: "No.", noticeFor: ["m1"], resends: 0, unconfirmed: true },
  ]);
});

test("only a turn that was run often enough can have used up its attempts", () => {
  const run = { type: "run-started" };
  const journal = [
    { type: "message", message: { id: "m1" } },
    { type: "message", message: { id: "m2" } },
    ...[{ type: "turn-started", requests: [1] }, run, run],
    ...[{ type: "turn-started", requests: [2] }, run, run, run],
  ].map((entry, index) => ({ ...entry, seq: index + 1 }));
  expect(idsWithRuns(journal, 3)).toEqual(["m2"]);
});

test("a request needs its session's questions and answers, and no others", () => {
  const faults = (history, asked) =>
    checkHistory(history, asked, chat("discord")).map(({ text }) => text);
  const whole = "Question 1. Question 2. About 1+2, piece 1 of 1. Question 3.";
  expect(faults(whole, [3])).toEqual([]);
  expect(faults(whole.replace("Question 2.", ""), [3])).toEqual([
    'the request for 3 lacks "Question 2."',
  ]);
  expect(faults(whole.replace("About", ""), [3])).toHaveLength(1);
  expect(faults("Question 6.", [6])).toEqual([]);
  expect(faults("Question 4. Question 6.", [6])).toEqual([
    'the request for 6 has "Question 4." of another session',
  ]);
});

test("memory needs each line once, in its session's file, and nothing else", () => {
  const evidence = chat("discord");
  const user = (number) => `user (Ada): Question ${number}.\n`;
  const said = (part) => `assistant: ${evidence.parts[part].text}\n`;
  const first = `# Session\n${[1, 2, 3, 4].map(user).join("")}${[0, 1, 2].map(said).join("")}`;
  const second = `# Session\n${user(6)}${said(5)}`;
  const faults = (...files) => checkMemory(files, evidence).violations.map(({ text }) => text);
  expect(faults(first, second)).toEqual([]);
  expect(faults(first.replace(user(2), ""), second)).toEqual(['memory lacks "Question 2."']);
  expect(faults(first + said(0), second)).toEqual([expect.stringContaining("once more")]);
  expect(faults(`${first}assistant: ${PRIVATE}\n`, second)).toHaveLength(1);
  expect(faults(first + second)).toEqual(["memory has sessions 0 and 1 in one file"]);
});

test("options default to a full run, and a bad one is named", () => {
  expect(parseOptions([])).toMatchObject({ messages: 1000, kills: 100, nodes: 1, pauses: 0 });
  expect(parseOptions(["--", "--nodes", "3"])).toMatchObject({ pauses: 6, databaseRestarts: 2 });
  expect(() => parseOptions(["--kills", "many"])).toThrow("--kills: Give a whole number");
  expect(() => parseOptions(["--pauses", "1"])).toThrow("--nodes 2");
});

test.each([
  ["shown once", "discord", 1, [{}], []],
  ["not shown", "discord", 0, [{}], ["lost"]],
  ["shown twice", "discord", 2, [{ resends: 1 }], ["duplicate"]],
  ["resent, as recorded", "telegram", 2, [{ resends: 1 }], []],
  ["journalled twice", "telegram", 1, [{}, {}], ["duplicate"]],
])("a reminder that is %s", (_, platform, copies, doubts, expected) => {
  const text = reminder(1);
  const posts = Array.from({ length: copies }, () => ({ text }));
  const parts = doubts.map((doubt) => ({ text, resends: 0, ...doubt }));
  const set = new Map([[1, { isConfirmed: true }]]);
  const { violations } = countReminders(set, { platform, posts, parts });
  expect(violations.map(({ kind }) => kind)).toEqual(expected);
});
