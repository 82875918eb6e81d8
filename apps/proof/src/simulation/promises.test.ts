import assert from "node:assert/strict";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { CHATS, simulate } from "./world.js";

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
  clearTimers() {
    const now = Date.now();
    vi.clearAllTimers();
    vi.setSystemTime(now);
  },
};
const toFake = ["Date", "setTimeout", "clearTimeout", "setInterval", "clearInterval"];
beforeAll(() => void vi.useFakeTimers({ now: 1_800_000_000_000, toFake }));
afterAll(() => void vi.useRealTimers());

const SPEECH = /^(answer|more|end|working +on)-\w{3}$/;
const askedOf = (post) => post.key.split("#")[0];
const squeeze = (text) => text.replace(/\s+/g, " ");
const ofType = (journal, type) => journal.filter((entry) => entry.type === type);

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
    assert.equal(turns.length, 1, `${message.id} has one turn`);
    const last = journal[turns[0].requests.at(-1) - 1].message.id;
    const answered = posts.some((post) => askedOf(post) === last);
    const excused =
      [...platform.refused].some((name) => name.startsWith(`${chat}/${last}#`)) ||
      [...unconfirmed, ...keysOf(givenUp)].some((key) => key.startsWith(`${last}#`));
    assert.ok(answered || excused, `${message.id} has a visible answer or notice`);
  }

  const seen = new Map();
  for (const post of posts) {
    const reply = [...replies.values()].find(({ key }) => post.key.startsWith(`${key}.`));
    if (!reply || reply.source === "preview") {
      const lost = [...replies.values()].some(
        (other) =>
          other.source === "preview" &&
          other.key.startsWith(askedOf(post)) &&
          (unconfirmed.includes(other.key) || platform.refused.has(`${chat}/${other.key}.0`)),
      );
      assert.ok(lost, `the preview "${post.text}" became the answer`);
      continue;
    }
    const what = `${askedOf(post)} ${squeeze(post.text)}`;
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

function itRemembers({ sights, crashes, reports }, chat, said) {
  const sessions = sessionsOf(said);
  const wasCut =
    crashes > 0 ||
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
      const wasRefused = reports.some(({ detail }) =>
        ["refused", "expired"].includes(detail?.outcome),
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
  const written = [...files.values()].sort((a, b) => a.id - b.id);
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
    const remembered = linesOf(file, "assistant").flatMap((text) => text.split(/ \| |\n/));
    const shown = posts.filter(
      (post) => SPEECH.test(post.text) && sessions[index].includes(askedOf(post)),
    );
    assert.deepEqual(remembered, [...new Set(remembered)], "memory has each reply once");
    for (const text of remembered) assert.match(text, SPEECH);
    if (!isUnsure) assert.deepEqual(remembered, [...new Set(shown.map(({ text }) => text))]);
  }
}

async function play(seed, crashAt) {
  const outcome = await simulate(seed, clock, crashAt);
  try {
    assert.ok(outcome.settled, "all work ends");
    assert.deepEqual(
      outcome.reports.filter(({ event }) => event === "holder-failed"),
      [],
    );
    for (const chat of CHATS) {
      const inChat = (item) => item.chat === chat;
      const facts = [
        chat,
        outcome.platform.said.filter(inChat),
        outcome.platform.posts.filter(inChat),
        outcome.journals.get(chat),
      ];
      for (const promise of [itAnswersOnce, itRemembers, itRecordsOnce]) promise(outcome, ...facts);
    }
  } catch (error) {
    if (process.env.SEED)
      console.dir(
        { posts: outcome.platform.posts, journals: outcome.journals },
        { depth: 4, maxArrayLength: null, breakLength: 200 },
      );
    const where = crashAt ? `, ${crashAt.fault} write ${crashAt.write}` : "";
    error.message = `Seed ${seed}${where}. Replay: SEED=${seed} pnpm vitest run simulation\n${error.message}`;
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
    for (const { event, detail } of (await play(seed)).reports)
      seen.add(`${event} ${detail?.reason ?? detail?.outcome ?? ""}`.trim());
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
      "store-failed",
    ]),
  );
}, 600_000);

test("they hold with a crash before and after every journal write", async () => {
  for (const seed of seeds(6)) {
    const { writes } = await play(seed, { write: 0, fault: undefined });
    for (let write = 1; write <= writes; write++) {
      for (const fault of ["crash-before", "crash-after"]) {
        expect((await play(seed, { write, fault })).crashes).toBe(1);
      }
    }
  }
}, 600_000);
