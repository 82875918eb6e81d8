import assert from "node:assert/strict";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { CHATS } from "./plots.js";
import { simulate } from "./world.js";

const clock = {
  async advance(ms) {
    let passed = false;
    setTimeout(() => {
      passed = true;
    }, ms);
    // The real setImmediate lets every promise settle between two fake timers.
    for (await new Promise(setImmediate); !passed; await new Promise(setImmediate)) {
      vi.advanceTimersToNextTimer();
    }
  },
  reset(now) {
    vi.clearAllTimers();
    vi.setSystemTime(now);
  },
};
const toFake = ["Date", "setTimeout", "clearTimeout", "setInterval", "clearInterval"];
beforeAll(() => void vi.useFakeTimers({ toFake }));
afterAll(() => void vi.useRealTimers());

const SPEECH = /^(answer|more|end|aside|working +on)-\w{3}$/;
/** What the bot says apart from the answer to a message, in whichever session it falls. */
const BESIDES = /^(remind-|done-|tick|\[file: |This comes late|$)/;
const isStatus = ({ text }) => text.startsWith("Working for");
const askedOf = (post) => post.key.split("#")[0];
const squeeze = (text) => text.replace(/\s+/g, " ");
const ofType = (journal, type) => journal.filter((entry) => entry.type === type);

const deedsOf = (deeds, chat, ...kinds) =>
  deeds.filter((deed) => deed.chat === chat && kinds.includes(deed.kind));

function assertShown({ seq, key, text }, { refused }, chat, posts, journal) {
  const isShown = posts.some((post) => post.key === `${key}.0` && post.text === text);
  const isExcused =
    refused.has(`${chat}/${key}.0`) ||
    ofType(journal, "part-ended").some(
      ({ reply, outcome }) => reply === seq && ["unconfirmed", "expired"].includes(outcome),
    );
  assert.ok(isShown || isExcused, `"${text}" reaches the chat`);
}

/** The chat's messages, cut into sessions at each /new. */
function sessionsOf(said) {
  const sessions = [[]];
  for (const { message } of said) {
    if (message.text === "/new") sessions.push([]);
    else if (!message.text.startsWith("/")) sessions.at(-1).push(message.id);
  }
  return sessions;
}

function itAnswersOnce({ platform, idempotent, sights }, chat, said, posts, journal) {
  const replies = new Map(ofType(journal, "reply").map((reply) => [reply.seq, reply]));
  const keysOf = (entries) => entries.map(({ reply }) => replies.get(reply).key);
  const doubled = keysOf(ofType(journal, "send-deferred").filter((entry) => entry.mayDouble));
  const unconfirmed = keysOf(
    ofType(journal, "part-ended").filter((entry) => entry.outcome === "unconfirmed"),
  );
  const givenUp = ofType(journal, "part-ended").filter(({ outcome }) => outcome === "expired");
  for (const { reply } of givenUp) {
    const failures = ofType(journal, "send-failed").filter((entry) => entry.reply === reply);
    assert.ok(failures.length >= 4, "only a reply that keeps failing is given up");
  }
  if (idempotent) assert.deepEqual([...doubled, ...unconfirmed], []);

  for (const { message } of said.filter(
    ({ message }) => message.callsBot && message.text.startsWith("said"),
  )) {
    const entries = ofType(journal, "message").filter((entry) => entry.message.id === message.id);
    assert.equal(entries.length, 1, `${message.id} is journalled once`);
    const turns = ofType(journal, "turn-started").filter(({ requests }) =>
      requests.includes(entries[0].seq),
    );
    const refusals = ofType(journal, "handled").filter(
      ({ requests, reason }) => requests.includes(entries[0].seq) && reason.startsWith("budget"),
    );
    assert.equal(turns.length + refusals.length, 1, `${message.id} has one turn`);
    if (refusals.length > 0) continue;
    const last = journal[turns[0].requests.at(-1) - 1].message.id;
    const answered = posts.some((post) => askedOf(post) === last && !isStatus(post));
    const excused =
      [...platform.refused].some((name) => name.startsWith(`${chat}/${last}#`)) ||
      [...unconfirmed, ...keysOf(givenUp)].some((key) => key.startsWith(`${last}#`));
    assert.ok(answered || excused, `${message.id} has a visible answer or notice`);
  }

  const seen = new Map();
  for (const post of posts.filter((post) => !isStatus(post))) {
    const reply = [...replies.values()].findLast(({ key }) => post.key.startsWith(`${key}.`));
    if (!reply || reply.source === "preview") {
      const lost = [...replies.values()].some(
        (other) =>
          other.source === "preview" &&
          other.key.startsWith(askedOf(post)) &&
          (unconfirmed.includes(other.key) ||
            givenUp.length > 0 ||
            platform.refused.has(`${chat}/${other.key}.0`)),
      );
      assert.ok(lost || post.removed, `the preview "${post.text}" became the answer, or went`);
      continue;
    }
    // A rerun may ask again what was answered before it, and each refused file has its notice.
    const isRepeatable = reply.source === "approval" || reply.key.endsWith("!");
    const what = `${isRepeatable ? reply.key : askedOf(post)} ${squeeze(post.text)}`;
    seen.set(what, (seen.get(what) ?? 0) + 1);
    const resends = doubled.filter((key) => key === reply.key).length;
    assert.ok(seen.get(what) <= 1 + resends, `"${what}" is shown once`);
    for (const text of [post.text, ...post.earlier])
      assert.doesNotMatch(text, /priv|NO_R|\*\*NO|cli-error/);
  }

  const order = posts.filter(({ text }) => SPEECH.test(text)).map(({ key }) => key);
  assert.deepEqual(order, order.toSorted(), "replies keep their order");
  for (const sight of sights.filter((sight) => sight.chat === chat)) {
    const isAnswered = sight.posts.some(({ text }) => text === `answer-${sight.asked}`);
    assert.ok(!isAnswered, `the model is not run again after it answered ${sight.asked}`);
  }
}

function itRemembers({ sights, crashes, reports }, chat, said, _, journal) {
  const sessions = sessionsOf(said);
  // If a session's replacement fails too, the old one goes on, and may have kept the refused input.
  const runs = journal.filter(({ type }) => type.startsWith("run-"));
  const wasCut =
    crashes > 0 ||
    runs.some(({ fresh }, at) => fresh === "bad-request" && !runs[at + 1]?.bound) ||
    reports.some(({ detail }) => detail?.failure === "crashed" || detail?.outcome === "stopped");
  for (const { asked, history, posts } of sights.filter((sight) => sight.chat === chat)) {
    const session = sessions.find((ids) => ids.includes(asked));
    const expected = session.filter((id) => id <= asked);
    const known = history.match(/(?<=said-)\w+/g);
    assert.deepEqual(
      [...new Set(known)].sort(),
      expected,
      `the turn of ${asked} has its session's messages`,
    );
    if (!wasCut) assert.deepEqual(known, expected, `the turn of ${asked} has each message once`);
    for (const post of posts.filter(
      (post) => SPEECH.test(post.text) && expected.includes(askedOf(post)),
    )) {
      const isKnown = squeeze(history).includes(squeeze(post.text));
      // The journal too, since a crash can come between an entry and its report.
      const wasRefused = [...reports.map(({ detail }) => detail), ...journal].some((it) =>
        ["refused", "expired"].includes(it?.outcome),
      );
      assert.ok(isKnown || wasRefused, `the turn of ${asked} knows that it said "${post.text}"`);
    }
  }
}

function itRecordsOnce({ memory, platform }, chat, said, posts, journal) {
  const files = new Map();
  for (const session of memory.filter(({ address }) => address.chat === chat)) {
    assert.deepEqual(session, files.get(session.id) ?? session, "a repeated call is the same call");
    files.set(session.id, session);
  }
  const written = [...files.values()]
    .filter(({ lines }) => lines.some(({ role }) => role === "user"))
    .sort((a, b) => a.id - b.id);
  const sessions = sessionsOf(said).filter((ids) => ids.length > 0);
  const linesOf = (file, role) =>
    file.lines.filter((line) => line.role === role).map(({ text }) => text);
  assert.deepEqual(
    written.map((file) => linesOf(file, "user")),
    sessions.map((ids) => ids.map((id) => `said-${id}`)),
  );
  const isUnsure =
    ofType(journal, "part-ended").some(({ outcome }) => outcome !== "sent") ||
    platform.refused.size > 0;
  for (const [index, file] of written.entries()) {
    const remembered = linesOf(file, "assistant")
      .flatMap((text) => text.split(/ \| |\n/))
      .filter((text) => !BESIDES.test(text));
    const shown = posts.filter(
      (post) => SPEECH.test(post.text) && sessions[index].includes(askedOf(post)),
    );
    assert.deepEqual(remembered, [...new Set(remembered)], "memory has each reply once");
    for (const text of remembered) assert.match(text, SPEECH);
    if (!isUnsure) assert.deepEqual(remembered, [...new Set(shown.map(({ text }) => text))]);
  }
}

function itKeepsAppointments({ platform, deeds }, chat, _, posts, journal) {
  const set = ofType(journal, "scheduled");
  const occurrences = [...ofType(journal, "reply"), ...ofType(journal, "prompt")];
  const occurrencesOf = ({ id }) =>
    occurrences.filter((it) => (it.source === "post" ? it.key : it.id)?.startsWith(`${id}@`));
  for (const { text } of deedsOf(deeds, chat, "remind", "task"))
    assert.equal(set.filter((it) => it.text === text).length, 1, `${text} is set once`);
  for (const schedule of set) {
    const all = occurrencesOf(schedule);
    const dueTimes = all.map((it) => Number.parseInt((it.key ?? it.id).split("@")[1], 10));
    if (schedule.dueAt <= journal.at(-1).at) assert.equal(dueTimes[0], schedule.dueAt, "it comes");
    assert.equal(all.length, schedule.cron ? new Set(dueTimes).size : 1, "it comes once");
    for (const [index, it] of all.entries()) {
      assert.ok(it.at >= dueTimes[index], "it does not come early");
      if (it.type === "reply") assertShown(it, platform, chat, posts, journal);
    }
  }
}

function itKnowsItsFacts({ sights, deeds }, chat, _, __, journal) {
  const kept = ofType(journal, "fact-kept").map(({ text }) => text);
  for (const { text } of deedsOf(deeds, chat, "fact"))
    assert.equal(kept.filter((it) => it === text).length, 1, `${text} is kept once`);
  for (const { asked, history, deeds } of sights.filter((sight) => sight.chat === chat)) {
    for (const { text } of deedsOf(deeds, chat, "fact"))
      assert.ok(history.includes(text), `the turn of ${asked} knows ${text}`);
    assert.doesNotMatch(history, RegExp(`fact-[^${chat}]`), "facts stay in their chat");
  }
}

function itSendsFilesAndAsides({ platform, deeds, files }, chat, _, posts, journal) {
  const replies = ofType(journal, "reply");
  for (const { kind, text, asked } of deedsOf(deeds, chat, "file", "aside")) {
    const found = replies.filter(
      (it) => it.source !== "preview" && (it.file?.name ?? it.text) === text,
    );
    const { seq } = journal.find(({ message }) => message?.id === asked);
    const turn = ofType(journal, "turn-started").find(({ requests }) => requests.includes(seq));
    if (kind === "aside" && (turn.mode !== "automatic" || turn.kind !== "user_request")) continue;
    assert.equal(found.length, 1, `${text} is sent once`);
    assertShown({ ...found[0], text }, platform, chat, posts, journal);
    assert.ok(!files.includes(found[0].file?.id), "a file's bytes are dropped once it is sent");
  }
}

function itAsksOnce({ deeds }, chat, _, __, journal) {
  const open = new Set();
  for (const entry of journal) {
    if (entry.type === "approval-asked") {
      assert.equal(open.size, 0, "a question that is open is not asked anew");
      open.add(entry.approval);
    }
    if (entry.type === "approval-settled") open.delete(entry.approval);
    if (entry.type === "turn-ended") open.clear();
  }
  const presses = new Set(ofType(journal, "pressed").map(({ approval }) => approval));
  assert.ok(deedsOf(deeds, chat, "allowed").length <= presses.size, "a press allows one call");
}

function itTidiesUp({ platform }, _, __, posts, journal) {
  const ended = ofType(journal, "part-ended").filter(({ id }) => id !== undefined);
  const statuses = ended.map(({ reply }) => journal[reply - 1]).filter(isStatus);
  const turns = statuses.map(({ turn }) => turn);
  assert.deepEqual(turns, [...new Set(turns)], "a turn has one status post");
  const known = ended.map(({ id }) => platform.posts[id]);
  // A post that has become an answer has that answer's key, and must stay.
  const previews = ofType(journal, "reply").filter(({ source }) => source === "preview");
  const isPreview = ({ key }) =>
    key.endsWith("#preview") || previews.some((reply) => key === `${reply.key}.0`);
  for (const post of posts.filter((post) => !isPreview(post)))
    assert.equal(!!post.removed, isStatus(post) && known.includes(post), `"${post.text}" goes`);
}

function itCountsCosts({ money: { cap, reported, booked }, crashes, journals }) {
  const ended = [...journals.values()].flat().filter(({ usage }) => usage?.costUsd);
  assert.ok(booked <= reported, "no run is charged twice");
  if (crashes === 0) assert.equal(booked, reported, "every run is charged");
  if (cap === undefined) return;
  assert.ok(booked >= ended.length, "under a cap, a run is charged before it ends");
  assert.ok(booked < cap + CHATS.length, "only runs that were under way pass the cap");
}

function itTakesBack({ erasure, journals, sights, deeds }) {
  const gone = erasure === "retention" ? /said-a0[01]/ : /said-a01/;
  const journal = journals.get("a");
  assert.doesNotMatch(JSON.stringify(journal), gone);
  const later = sights.filter(({ history }) => history.includes("said-a02"));
  assert.ok(later.length > 0, "the next message has a turn");
  for (const { history } of later) {
    assert.doesNotMatch(history, gone);
    if (erasure !== "retention") assert.match(history, /said-a00/, "the rest stays");
    // A turn that has both messages keeps its fact in both names, so that goes with either person.
    const isShared = ofType(journal, "fact-kept").some(({ by }) => by.length > 1);
    for (const { text, asked } of deedsOf(deeds, "a", "fact").filter(({ asked }) => asked < "a02"))
      if (erasure !== "person" || (asked === "a00" && !isShared))
        assert.ok(history.includes(text), `${text} stays`);
  }
}

const PROMISES = [
  itAnswersOnce,
  itRemembers,
  itRecordsOnce,
  itKeepsAppointments,
  itKnowsItsFacts,
  itSendsFilesAndAsides,
  itAsksOnce,
  itTidiesUp,
];

async function play(seed, crashAt) {
  const outcome = await simulate(seed, clock, crashAt);
  try {
    assert.ok(outcome.settled, "all work ends");
    assert.deepEqual(
      outcome.reports.filter(({ event }) => event === "holder-failed"),
      [],
    );
    if (outcome.erasure) itTakesBack(outcome);
    else itCountsCosts(outcome);
    for (const chat of outcome.erasure ? [] : CHATS) {
      const inChat = (item) => item.chat === chat;
      const facts = [
        chat,
        outcome.platform.said.filter(inChat),
        outcome.platform.posts.filter(inChat),
        outcome.journals.get(chat),
      ];
      for (const promise of PROMISES) promise(outcome, ...facts);
    }
  } catch (error) {
    if (process.env.SEED)
      console.dir(
        { posts: outcome.platform.posts, journals: outcome.journals },
        { depth: 4, maxArrayLength: null, breakLength: 200 },
      );
    const where = crashAt ? `, ${crashAt.fault} write ${crashAt.write}` : "";
    error.message = `Seed ${seed}${where}. Replay: pnpm build && SEED=${seed} pnpm vitest run simulation\n${error.message}`;
    throw error;
  }
  return outcome;
}

const isOurs = (seed) => (seed % 2 === 0 ? "even" : "odd") === process.env.SEED_HALF;
const seeds = (count) =>
  (process.env.SEED ? [Number(process.env.SEED)] : [...Array(count).keys()]).filter(isOurs);

test("the three promises hold over random schedules of model behaviour, faults and crashes", async () => {
  const seen = new Set();
  for (const seed of seeds(Number(process.env.SCHEDULES ?? 2000))) {
    const { reports, journals } = await play(seed);
    for (const { event, detail } of reports)
      seen.add(`${event} ${detail?.reason ?? detail?.outcome ?? ""}`.trim());
    for (const { type } of [...journals.values()].flat()) seen.add(type);
  }
  if (process.env.SEED) return;
  // The schedules must reach the corners, or the checks above prove little.
  expect([...seen]).toEqual(
    expect.arrayContaining([
      "nudged private-final",
      "turn-ended text-after-nudge",
      "turn-ended last-text",
      "turn-ended no-answer",
      "turn-ended stopped",
      "session-dropped session-missing",
      "session-dropped bad-request",
      "part-ended unconfirmed",
      "part-ended refused",
      "part-ended expired",
      "store-failed",
      "turn-ended budget",
      "schedule-fired",
      "fact-kept",
      "files-dropped",
      "approval-resumed",
      "status-removed",
      "session-rewound",
      "deleted",
      "erased",
      "trimmed",
    ]),
  );
}, 600_000);

test("they hold with a crash before and after every journal write", async () => {
  for (const seed of seeds(7)) {
    const { writes } = await play(seed, { write: 0, fault: undefined });
    for (let write = 1; write <= writes; write++) {
      for (const fault of ["crash-before", "crash-after"]) {
        expect((await play(seed, { write, fault })).crashes).toBe(1);
      }
    }
  }
}, 600_000);
