// Every reply reaches the chat once and in order, unless the platform failed that very reply.

import assert from "node:assert/strict";
import {
  askedOf,
  type Chat,
  type Checks,
  hasFailed,
  isTemporary,
  ofType,
  outcomeOfPart,
  replyAt,
  replyOfKey,
  SPEECH,
  squeezeSpaces,
} from "../check.js";
import type { Outcome } from "../outcome.js";
import { splitIntoParts } from "../platform.js";

/** The fewest failed attempts after which the bot may give a part up. */
const FAILURES_BEFORE_GIVING_UP = 4;

function itReportsFailuresTruly(chat: Chat, { platform, idempotent, writeFaults }: Outcome): void {
  for (const entry of chat.journal) {
    if (entry.type !== "part-ended" && entry.type !== "send-deferred") continue;
    const attempt = ofType(chat.journal, "sending").findLast(
      ({ reply, seq }) => reply === entry.reply && seq < entry.seq,
    );
    assert.ok(attempt, `reply ${entry.reply} was tried`);
    const key = `${replyAt(chat, entry.reply).key}.${attempt.part}`;
    const results = platform.attempts
      .filter((sent) => sent.chat === chat.id && sent.key === key && sent.at <= entry.at)
      .map(({ result }) => result);
    const outcome = entry.type === "part-ended" ? entry.outcome : entry.mayDouble && "may-double";

    if (outcome === "sent") assert.equal(results.at(-1), "sent", `the platform took ${key}`);
    if (outcome === "refused") assert.equal(results.at(-1), "403", `the platform refused ${key}`);
    if (outcome === "expired") {
      const failures = results.filter((result) => result === "500" || result.startsWith("lost"));
      assert.ok(failures.length >= FAILURES_BEFORE_GIVING_UP, `${key} kept failing`);
    }
    if (outcome === "unconfirmed" || outcome === "may-double") {
      assert.ok(!idempotent, `${key} is simply sent again where the platform drops duplicates`);
      const wasCutShort = writeFaults.some((at) => attempt.at <= at && at <= entry.at);
      assert.ok(wasCutShort || results.at(-1)?.startsWith("lost"), `${key} got no response`);
    }
  }
}

function itShowsEveryReply(chat: Chat): void {
  for (const reply of ofType(chat.journal, "reply")) {
    // A notice that probes a failing reply gets one attempt, and nothing is owed if that fails.
    if (isTemporary(reply) || reply.probes !== undefined) continue;
    // The simulated model gives each file its name as its content.
    const parts = reply.file ? [reply.file.name] : splitIntoParts(reply.text);
    for (const [index, text] of parts.entries()) {
      const key = `${reply.key}.${index}`;
      const isShown = chat.posts.some(
        (post) => post.key === key && post.text === text && post.removedAt === undefined,
      );
      assert.ok(isShown || hasFailed(chat, key), `"${text}" reaches the chat`);
      // Giving a part up may drop the rest of its reply.
      if (outcomeOfPart(chat, key) === "expired") break;
    }
  }
}

function itShowsNothingTwice(chat: Chat): void {
  const resends = ofType(chat.journal, "send-deferred").filter(({ mayDouble }) => mayDouble);
  const counts = new Map<string, number>();
  for (const post of chat.posts) {
    const reply = replyOfKey(chat, post.key);
    assert.ok(reply ?? replyOfKey(chat, post.firstKey), `"${post.text}" was journalled`);
    if (!reply || isTemporary(reply)) continue;
    // A rerun may ask again what was answered before it, and each refused file has its notice. So
    // has each outage, and the checks of retries count those notices.
    const tellsOfWait = ofType(chat.journal, "wait-announced").some(
      ({ seq }) => seq === reply.seq + 1,
    );
    const isRepeatable = reply.source === "approval" || reply.key.endsWith("!") || tellsOfWait;
    const name = `${isRepeatable ? reply.key : askedOf(post)} ${squeezeSpaces(post.text)}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const allowed = 1 + resends.filter((resend) => resend.reply === reply.seq).length;
    assert.ok(count <= allowed, `"${name}" is shown once`);
  }
}

function itKeepsOrder({ posts }: Chat): void {
  const keys = posts.filter(({ text }) => SPEECH.test(text)).map(({ key }) => key);
  assert.deepEqual(
    keys,
    keys.toSorted(new Intl.Collator("en", { numeric: true }).compare),
    "replies keep their order",
  );
}

function itShowsNothingPrivate({ posts }: Chat): void {
  for (const text of posts.flatMap((post) => [post.text, ...post.earlier]))
    assert.doesNotMatch(text, /priv|NO_R|\*\*NO|cli-error/);
}

export const checks: Checks = {
  eachChat: [
    itReportsFailuresTruly,
    itShowsEveryReply,
    itShowsNothingTwice,
    itKeepsOrder,
    itShowsNothingPrivate,
  ],
  mustReach: ["part-ended unconfirmed", "part-ended refused", "part-ended expired"],
};
