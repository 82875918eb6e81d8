// A schedule is set once, and each of its occurrences comes once and not early.

import assert from "node:assert/strict";
import { type Chat, type Checks, ofType } from "../check.js";

function itKeepsAppointments({ journal, deeds }: Chat): void {
  const schedules = ofType(journal, "scheduled").filter(({ postponed }) => !postponed);
  for (const { text } of deeds.filter(({ kind }) => kind === "remind" || kind === "task"))
    assert.equal(schedules.filter((it) => it.text === text).length, 1, `${text} is set once`);

  // An occurrence's key is the schedule's id, an `@`, and the time at which it was due. A prompt
  // that comes again after a postponement has a `+` too, and `retries.ts` checks those.
  const postsAndPrompts = [
    ...ofType(journal, "reply").filter(({ source }) => source === "post"),
    ...ofType(journal, "prompt").map(({ id, at }) => ({ key: id, at })),
  ];
  const endedAt = journal.at(-1)?.at ?? 0;
  for (const { id, dueAt, cron, every, by, seq } of schedules) {
    const occurrences = postsAndPrompts
      .filter(({ key }) => key.startsWith(`${id}@`) && !/@\d+\+/.test(key))
      .map(({ key, at }) => ({ at, dueAt: Number.parseInt(key.slice(id.length + 1), 10) }));
    const dueTimes = new Set(occurrences.map((it) => it.dueAt));
    const erasure = ofType(journal, "erased").find(
      (it) => it.seq > seq && by.some((owner) => owner.id === it.person),
    );
    if (erasure) {
      const isGone = occurrences.every(({ at }) => at <= erasure.at);
      assert.ok(isGone, `${id} does not come once its owner is erased`);
      if (occurrences.length === 0) continue;
    }
    if (dueAt <= endedAt) assert.equal(occurrences[0]?.dueAt, dueAt, `${id} comes`);
    assert.equal(occurrences.length, cron || every ? dueTimes.size : 1, `${id} comes once`);
    for (const it of occurrences) assert.ok(it.at >= it.dueAt, `${id} does not come early`);
  }
}

/** The only recurring schedule is for every minute, and the bot is never down for that long. */
function itMissesNoMinute({ journal }: Chat): void {
  for (const { id, dueAt } of ofType(journal, "scheduled").filter(({ cron }) => cron)) {
    let expected = dueAt;
    for (const entry of journal) {
      if (entry.type !== "schedule-fired" && entry.type !== "schedule-moved") continue;
      if (entry.id !== id) continue;
      if (entry.type === "schedule-fired") expected += 60_000;
      assert.equal(entry.nextAt, expected, `${id} neither skips nor repeats a minute`);
    }
  }
}

export const checks: Checks = {
  eachChat: [itKeepsAppointments, itMissesNoMinute],
  mustReach: ["schedule-fired", "schedule-moved"],
};
