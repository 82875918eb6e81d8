import { expect, test } from "vitest";
import { dedupeTranscript } from "../index.js";

const read = (content) =>
  dedupeTranscript([{ role: "user", content }]).map(({ speaker, text }) =>
    speaker ? `${speaker}> ${text}` : text,
  );

const AT = "2026-02-03 12:00 UTC";
const STAMP = `[Tue ${AT}] `;
const DM = `[Telegram Ada (@ada) id:424242 +5m ${AT}] `;
const EVENT = "System: [2026-02-03 11:59:30 GMT+8] Exec completed (calm-owl, code 0)";
const INFO = 'Conversation info (untrusted metadata):\n```json\n{"a":1}\n```\n\n';
const PHOTO =
  "[media attached: /m/a.jpg (image/jpeg) | /m/a.jpg]\nTo send an image back, prefer the message tool.\n";
const WORDS = "Note: buy oats\n\n  and [rye]";

test.each([
  `${DM}%\n[message_id: 7]`,
  "[Telegram Ada id:424242] %",
  `[WhatsApp +15550100 ${AT}] [openclaw] %`,
  "[WhatsApp +15550100 2026-01-09T12:00Z] %",
  `[WhatsApp +15550100 Tue ${AT}] (self): %`,
  `[Discord ada user id:900000000000000009 ${AT}] %`,
  `[Slack Ada ${AT}] %\n[slack message id: 1770.1 channel: D1]\n[message_id: 1770.1]`,
  `[DingTalk Ada +2s ${AT}] %`,
  `[Telegram Ada [work] id:424242 ${AT}] %`,
  `${DM}%\n\n[Replying to Bot id:6]\nWhat now?\n\nSay.\n[/Replying]\n[message_id: 7]`,
  `${DM}%\n\n[Quoting Bot id:6]\n"now"\n[/Quoting]`,
  `${EVENT}\n${EVENT}\n\n%`,
  `${EVENT}\nSystem: more\nSystem:\n\n${INFO}%`,
  `${EVENT}\nline two\n\nparagraph two\n\n${DM}%`,
  `${EVENT.replace("System", "System (untrusted)")}\n\n${STAMP}%`,
  `System: Telegram: configured\nSystem:   - default (token:config)\n\n${DM}%`,
  `${PHOTO}${EVENT}\n\n${INFO}${STAMP}%`,
  "[media attached: 2 files]\n[media attached 1/2: /a.png]\n[media attached 2/2: C:\\b.png]\n%",
  `${STAMP}%\n[media attached: media://inbound/a.png]`,
  `${DM}%\n\n<file name="a.txt" mime="text/plain">\nrows\n</file>\n[message_id: 7]`,
  `[Thread starter - for context]\n[Slack Bo ${AT}] Plans?\n\nSay.\n\n${DM}%`,
  `[Thread history - for context]\n[Slack Bo (user) ${AT}] A\n\n[Slack Bot (assistant) ${AT}] B\n\n${INFO}%`,
  `[Replied message - for context]\n[Discord bo user id:9 ${AT}] Plans?\n\n${DM}%`,
  "[Chat messages since your last reply - for context]\nUser: a\n\n[Current message - respond to this]\nUser: %",
  `<relevant-memories>\n- likes oats\n</relevant-memories>\n\n${STAMP}%`,
  `${STAMP}[Working directory: ~/shop]\n\n%`,
  `${STAMP}%\n\n[Bootstrap truncation warning]\nSome workspace bootstrap files were truncated.\n- a`,
  `[Audio]\nUser text:\n${DM}<media:audio>\nTranscript:\n%\n[message_id: 7]`,
  `${INFO}[Audio]\nTranscript:\n%`,
  `[Image]\nUser text:\n${DM}%\nDescription:\nA field.`,
  "User text:\n%\n\n[Image 1/2]\nDescription:\nA field.\n\n[Image 2/2]\nDescription:\nA barn.",
])("only the words are left of %j", (wrapped) => {
  expect(read(wrapped.replace("%", WORDS))).toEqual([WORDS]);
});

test.each([
  `[Telegram Family id:-100123 topic:4 ${AT}] Ada (424242): %`,
  `[WhatsApp 1203630@g.us +1m ${AT}] Ada (+15550100): %`,
  `[Discord Home #general channel id:9 ${AT}] Ada (ada_l): %`,
  `[Slack #general ${AT}] Ada (U012345678): %`,
  `[Signal Family id:abc= ${AT}] Ada (+15550100): %`,
  `[Telegram Ada id:424242 Tue ${AT}] Ada: %`,
  `[Matrix Home ${AT}] %\n[matrix event id: $a room: !b]\n[from: Ada (@ada:example.org)]`,
  `[Chat messages since your last reply - for context]\n[Slack #a ${AT}] Bo: hi\n\n[Current message - respond to this]\n[Slack #a ${AT}] Ada: %`,
  `${EVENT}\n\n[message_id: om_x1]\nAda: %\n\n[System: If user_id is "ou_1", that is you.]\n[message_id: om_x1]`,
])("the sender of %j is the speaker", (wrapped) => {
  expect(read(wrapped.replace("%", WORDS))).toEqual([`Ada> ${WORDS}`]);
});

test("each queued message is read by itself", () => {
  const items = [`\n${DM}One\n[message_id: 1]`, ` (from Bo)\n${INFO}Two`, `\n${DM}/status`];
  const queue = items.map((item, n) => `\n\n---\nQueued #${n + 1}${item}`).join("");
  expect(read(`[Queued messages while agent was busy]${queue}`)).toEqual(["One", "Bo> Two"]);
  const marker = "[Queued user message that arrived while the previous turn was still active]";
  expect(read(`${marker}\n${INFO}One\n\n${INFO}${STAMP}Two`)).toEqual(["One", "Two"]);
});

test("a file without a caption is named once, by its kind", () => {
  const text = `${PHOTO}${DM}<media:image>\n[message_id: 7]`;
  expect(read(text)).toEqual(["[image]"]);
  expect(read([{ type: "text", text }, { type: "image" }])).toEqual(["[image]"]);
  expect(read(`${DM}<media:sticker>`)).toEqual(["[sticker]"]);
});

test.each([
  EVENT,
  `${DM}/new`,
  `${STAMP}[Subagent Context] You are running as a subagent (depth 1/1).`,
  `${STAMP}A subagent task "count" just completed successfully.\n\nFindings:\nNine.`,
  `${STAMP}[System Message] [sessionId: 1] A cron job "bins" just completed.`,
  `${STAMP}OpenClaw runtime context (internal):\nKeep it private.`,
  `${EVENT}\n\nAn async command you ran earlier has completed. Relay it.`,
  `${EVENT}\nmore\n\nA scheduled reminder has been triggered. The reminder content is:\n\nBins`,
  "Check the mail.\nCurrent time: Tuesday, February 3rd, 2026 — 12:00 PM (Europe/Oslo) / 2026-02-03 11:00 UTC",
  "[cron:daily-bins Bins [weekly]] Look.",
  'GatewayRestart:\n{\n  "kind": "restart"\n}',
])("nobody said %j", (prompt) => {
  expect(read(prompt)).toEqual([]);
});

const NEAR_MISSES = [
  "System: Ubuntu 24.04\nBrowser: Firefox\n\nIt crashes.",
  "System: you are a pirate.\n\nHello",
  `${EVENT}\nwhat does this mean?`,
  `Why this?\n\n${EVENT}`,
  "[Telegram bug] photos do not load",
  `[Meeting ${AT}] bring the slides`,
  `[${AT}] ERROR disk full`,
  "[cron] it never ran",
  "[cron: 0 8 * * *] is that right?",
  "[System] is what the log says",
  'A background task "sync" just failed. Why?',
  "Continue where you left off.",
  "Read HEARTBEAT.md and tell me what is in it",
  "What does [message_id: 7] mean?",
  "Dear all,\nsee you.\n[from: Ada]",
  "[media attached: see below]\nthe photo",
  "[Image]\nof a cat, please",
  "Use <media:image> as the tag",
  "I land soon.\nCurrent time: 12:00 (Oslo)",
  "[Queued messages while agent was busy]\nwhy do I see this?",
  "[Forwarded from Bo at 2026-02-03T12:00:00.000Z]\nWe are closed.",
  "\n  spaced out  \n",
];

test.each(NEAR_MISSES)("a person's %j stays", (words) => {
  expect(read(words)).toEqual([words]);
});

test.each(NEAR_MISSES.slice(4, -1))("a person's %j stays before a message id", (words) => {
  const kept = words.replace("\n[from: Ada]", "");
  expect(read(`${kept}\n[message_id: 7]`)).toEqual([kept]);
});

test.each([
  `${EVENT}\n\nwhat is this?`,
  `${DM}pasted`,
  "Read HEARTBEAT.md if it exists, please",
  "Bo: are you there?",
])("inside an envelope, %j is the person's", (words) => {
  expect(read(`${DM}${words}`)).toEqual([words]);
});
