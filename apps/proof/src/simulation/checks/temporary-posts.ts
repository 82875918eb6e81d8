// A status post is removed after its turn. A preview becomes the answer, or is removed if its turn
// has no answer in words. No other post is ever removed.

import assert from "node:assert/strict";
import {
  type Chat,
  type Checks,
  type EntryOf,
  isTemporary,
  ofType,
  outcomeOfPart,
  replyOfKey,
} from "../check.js";
import type { SimPost } from "../platform.js";

/** The reply that a preview must turn into: the next one of its turn that is plain text. */
const successorOf = ({ journal }: Chat, preview: EntryOf<"reply">): EntryOf<"reply"> | undefined =>
  ofType(journal, "reply").find(
    (reply) =>
      reply.turn === preview.turn &&
      reply.seq > preview.seq &&
      !isTemporary(reply) &&
      reply.source !== "approval" &&
      !reply.file,
  );

function assertRemovedAfterTurn({ journal }: Chat, post: SimPost, { seq }: EntryOf<"reply">): void {
  const turnEnd = journal.find(
    (it) => it.seq > seq && (it.type === "turn-ended" || it.type === "turn-deferred"),
  );
  assert.ok(post.removedAt !== undefined, `"${post.text}" is removed`);
  assert.ok(
    turnEnd && post.removedAt >= turnEnd.at,
    `"${post.text}" stays until its turn ends or waits`,
  );
}

function itTidiesUp(chat: Chat): void {
  for (const post of chat.posts) {
    const origin = replyOfKey(chat, post.firstKey);
    // The bot can edit or remove a post only if the platform has told it the post's id.
    if (!origin || !isTemporary(origin) || outcomeOfPart(chat, post.firstKey) !== "sent") {
      assert.equal(post.removedAt, undefined, `"${post.text}" stays`);
      continue;
    }
    const successor = origin.source === "preview" ? successorOf(chat, origin) : undefined;
    if (!successor) {
      assertRemovedAfterTurn(chat, post, origin);
      continue;
    }
    assert.equal(post.removedAt, undefined, `the preview of ${successor.key} is not removed`);
    const key = `${successor.key}.0`;
    if (outcomeOfPart(chat, key) !== "expired")
      assert.equal(post.key, key, `the preview "${post.text}" becomes the answer`);
  }
}

function itPostsOneOfEach(chat: Chat): void {
  // A turn that has waited for the model gets a new status post.
  const waitsBefore = (seq: number): number =>
    ofType(chat.journal, "turn-deferred").filter((it) => it.seq < seq).length;
  const names = ofType(chat.journal, "reply")
    .filter((reply) => isTemporary(reply) && outcomeOfPart(chat, `${reply.key}.0`) === "sent")
    .map(
      ({ source, turn, seq }) =>
        `${source} of turn ${turn} ${source === "status" ? waitsBefore(seq) : ""}`,
    );
  assert.deepEqual(names, [...new Set(names)], "a turn has one status post and one preview");
}

export const checks: Checks = {
  eachChat: [itTidiesUp, itPostsOneOfEach],
  mustReach: ["status-removed"],
};
