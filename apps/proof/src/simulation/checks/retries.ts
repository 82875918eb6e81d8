// A turn whose model is out of reach waits, says so once, and runs again neither early nor never. A
// scheduled prompt that could not run comes again, and is carried out once.

import assert from "node:assert/strict";
import { type Chat, type Checks, type EntryOf, endsOutage, ofType } from "../check.js";
import type { Outcome } from "../outcome.js";

function itWaitsOutFailures({ journal }: Chat, { writeFaults }: Outcome): void {
  let deferred: EntryOf<"turn-deferred"> | undefined;
  let isAnnounced = false;
  for (const entry of journal) {
    if (entry.type === "turn-deferred") deferred = entry;
    if (entry.type === "wait-announced") isAnnounced = true;
    if (endsOutage(entry)) isAnnounced = false;
    if (entry.type === "turn-ended") deferred = undefined;
    if (entry.type === "run-started") assert.ok(!deferred, "a waiting turn starts no run");
    if (entry.type !== "turn-resumed") continue;
    assert.ok(deferred, "only a waiting turn resumes");
    if (entry.reason === "due") {
      assert.ok(entry.at >= (deferred.resetsAt ?? deferred.retryAt), "no retry comes early");
      // A bot that went down as the wait began may come back to find that the wait is over.
      const wasDown = writeFaults.includes(deferred.at) && entry.at > deferred.retryAt;
      assert.ok(isAnnounced || wasDown, "the chat hears of a wait");
    }
    deferred = undefined;
  }
  const starts = ofType(journal, "turn-started");
  for (const { reason, seq } of ofType(journal, "turn-ended")) {
    if (!["overloaded", "rate-limit", "unavailable"].includes(reason)) continue;
    const { kind } = starts.findLast((it) => it.seq < seq) ?? {};
    assert.equal(kind, "room_event", "a short outage ends no turn that somebody asked for");
  }
}

function itTellsEachPersonOnce({ journal }: Chat): void {
  // The requests that have not been dealt with, each with the people who asked.
  const open = new Map<number, string[]>();
  let taken: number[] = [];
  let told = new Set<string>();
  let [isAnnounced, knowsTime] = [false, false];
  for (const entry of journal) {
    if (entry.type === "message" && entry.wants !== "context")
      open.set(entry.seq, [entry.message.sender.id]);
    if (entry.type === "prompt") open.set(entry.seq, entry.cause?.by?.map(({ id }) => id) ?? []);
    if (entry.type === "turn-started") taken = [...entry.requests];
    if (entry.type === "steered" || entry.type === "turn-extended") taken.push(...entry.requests);
    if (entry.type === "turn-ended") for (const seq of taken) open.delete(seq);
    if (endsOutage(entry)) [told, isAnnounced, knowsTime] = [new Set(), false, false];
    if (entry.type !== "wait-announced") continue;
    const { people, hasTime, seq } = entry;
    const askers = [...open.values()].flat();
    for (const id of people)
      assert.ok(askers.includes(id), `${id} is told of a wait, and has asked`);
    const isNews = people.some((id) => !told.has(id)) || (hasTime && !knowsTime);
    assert.ok(!isAnnounced || isNews, `entry ${seq} tells a further asker, or the time of a reset`);
    [told, isAnnounced, knowsTime] = [new Set([...told, ...people]), true, knowsTime || hasTime];
  }
}

function itLosesNoScheduledPrompt({ journal }: Chat): void {
  const endedAt = journal.at(-1)?.at ?? 0;
  const prompts = ofType(journal, "prompt");
  const postponements = ofType(journal, "scheduled").filter(({ postponed }) => postponed);
  for (const { id, seq, postponed, text } of postponements) {
    const until = postponed?.until ?? 0;
    const again = prompts.find((it) => it.seq > seq && it.cause?.schedule === id);
    if (again) assert.ok(again.at >= until, `${id} waits until it can run`);
    else assert.ok(until > endedAt, `${id} comes again`);
    const answers = ofType(journal, "reply").filter(
      (it) => it.text === text.replace("task", "done"),
    );
    assert.ok(answers.length <= 1, `${id} is carried out once`);
  }
  for (const { requests, reason, seq } of ofType(journal, "handled")) {
    const refused = prompts.find((it) => requests.includes(it.seq))?.cause?.schedule;
    if (refused === undefined || !reason.startsWith("budget")) continue;
    const isPutBack = postponements.some((it) => it.id === refused && it.seq > seq);
    assert.ok(isPutBack, `${refused} is not lost at the cap`);
  }
}

export const checks: Checks = {
  eachChat: [itWaitsOutFailures, itTellsEachPersonOnce, itLosesNoScheduledPrompt],
  mustReach: ["turn-resumed due", "turn-resumed asked", "wait-announced"],
};
