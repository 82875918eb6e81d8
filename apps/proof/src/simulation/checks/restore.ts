// A bot that starts from a backup does nothing again, says so once, and then works as before.

import assert from "node:assert/strict";
import { askedOf, type Checks, isTemporary, ofType, takingsOf } from "../check.js";
import type { SimPost } from "../platform.js";
import type { Restored } from "../restore.js";

function itRunsNoOldRequest({ outcome, before, newMessages }: Restored): void {
  for (const { asked } of outcome.modelInputs.slice(before.modelInputs))
    assert.ok(newMessages.includes(asked), `the model is not run for ${asked}`);
  for (const invoice of outcome.payments.slice(before.payments))
    assert.ok(newMessages.includes(invoice.slice(-3)), `${invoice} is not paid after the restore`);
}

/** No post is edited. Only a status post, or a preview that never became an answer, may go. */
function itLeavesOldPostsAlone({ outcome, before }: Restored): void {
  const temporary = ofType(before.entries, "reply").filter(isTemporary);
  const mayGo = ({ key }: SimPost): boolean =>
    /#(status|preview)$/.test(key) || temporary.some((reply) => key === `${reply.key}.0`);
  for (const [index, post] of before.posts.entries()) {
    const now = outcome.platform.posts[index];
    assert.deepEqual(
      now,
      mayGo(post) && now?.removedAt ? { ...post, removedAt: now.removedAt } : post,
    );
  }
}

function itPostsNothingOld({ outcome, before, newMessages, postsUnasked }: Restored): void {
  const { posts, said } = outcome.platform;
  for (const { text } of posts.slice(before.posts.length, postsUnasked))
    assert.match(text, /^(I was restored|tick)/);
  const old = said.map(({ message }) => message.id).filter((id) => !newMessages.includes(id));
  for (const post of posts.slice(postsUnasked)) {
    const isOld = old.some((id) => askedOf(post) === id || post.text.includes(id));
    assert.ok(!isOld, `"${post.text}" is not posted`);
  }
}

function itTellsEachChatOnce({ written }: Restored): void {
  for (const [chat, entries] of written) {
    const hasLostWork = entries.some(
      (it) => ("reason" in it && it.reason === "restored") || (it.type === "message" && it.missed),
    );
    const { length } = ofType(entries, "restore-announced");
    assert.ok(hasLostWork ? length === 1 : length <= 1, `${chat} is told ${length} times`);
  }
}

function itGoesOn({ outcome, newMessages, written, unconfirmed }: Restored): void {
  assert.ok(outcome.settled, "all work ends");
  assert.deepEqual(unconfirmed, [], "the restore is confirmed");
  // Under a cap, the day's money may be spent before the new messages come.
  if (outcome.money.cap !== undefined) return;
  for (const [chat, entries] of written) {
    const entry = ofType(entries, "message").find(({ message }) =>
      newMessages.includes(message.id),
    );
    assert.equal(entry && takingsOf(entries, entry.seq).length, 1, `${chat} gets one new turn`);
  }
}

export const checks: Checks = {
  eachRestore: [
    itRunsNoOldRequest,
    itLeavesOldPostsAlone,
    itPostsNothingOld,
    itTellsEachChatOnce,
    itGoesOn,
  ],
};
