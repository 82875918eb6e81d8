// A question is asked once, a press allows one call of the turn that asked, and the post then says so.

import assert from "node:assert/strict";
import { type Chat, type Checks, ofType, replyOfKey, turnOf } from "../check.js";
import type { Outcome } from "../outcome.js";

function itAsksOnce({ journal }: Chat): void {
  const open = new Map<string, string>();
  for (const entry of journal) {
    if (entry.type === "approval-asked") {
      const isOpen = [...open.values()].includes(entry.form.digest);
      assert.ok(!isOpen, "a question that is open is not asked anew");
      open.set(entry.approval, entry.form.digest);
    }
    if (entry.type === "approval-settled") open.delete(entry.approval);
    if (entry.type === "turn-ended") open.clear();
  }
}

function itAllowsOneCallForEachPress(chat: Chat): void {
  const calls = chat.deeds.filter(({ kind }) => kind === "allowed");
  for (const { asked } of calls) {
    const start = turnOf(chat, asked)?.seq ?? Infinity;
    const end = ofType(chat.journal, "turn-ended").find(({ seq }) => seq > start)?.seq ?? 0;
    const presses = ofType(chat.journal, "pressed").filter(({ seq }) => start < seq && seq < end);
    const questions = new Set(presses.map(({ approval }) => approval));
    const count = calls.filter((call) => call.asked === asked).length;
    assert.ok(count <= questions.size, `each call for ${asked} had a press of its own`);
  }
}

function itClosesEachPost(chat: Chat, { journals }: Outcome): void {
  for (const { reply, id } of ofType(chat.journal, "part-ended")) {
    const asking = ofType(chat.journal, "reply").find(({ seq }) => seq === reply);
    const question = asking?.buttons?.[0]?.value.split(":").at(-1);
    if (!asking || question === undefined || id === undefined) continue;
    // Where a resend has doubled the post, the bot knows the id of the last copy alone.
    const post = chat.posts.findLast(({ key }) => replyOfKey(chat, key)?.seq === reply);
    assert.equal(post?.hasButtons, false, `question ${question} loses its buttons`);
    const stored = ofType(journals.get(chat.id) ?? [], "reply").find(({ seq }) => seq === reply);
    const keepsText = post.closedText?.startsWith(post.text);
    assert.ok(
      keepsText || stored?.text === "",
      `question ${question} keeps its text unless erased`,
    );
    if (!/Allowed by|: Run again$/.test(post.closedText ?? "")) continue;
    const isPressed = ofType(chat.journal, "pressed").some(({ approval }) => approval === question);
    assert.ok(isPressed, `question ${question} is called allowed only after a press`);
  }
}

function itPointsOnce({ journal }: Chat): void {
  const keys = ofType(journal, "reply").flatMap(({ key }) => key.match(/^[\d.]+#[a-z-]+$/) ?? []);
  assert.deepEqual(keys, [...new Set(keys)], "a question has each of its pointers once");
}

function itSettlesNoApprovalByWords({ journal }: Chat): void {
  for (const { typed } of ofType(journal, "pressed"))
    assert.ok(!ofType(journal, "message").some(({ seq }) => seq === typed), "words settle nothing");
}

export const checks: Checks = {
  eachChat: [
    itAsksOnce,
    itAllowsOneCallForEachPress,
    itClosesEachPost,
    itPointsOnce,
    itSettlesNoApprovalByWords,
  ],
  mustReach: ["approval-resumed", "question-closed"],
};
