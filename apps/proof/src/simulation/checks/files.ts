// Files, and asides (text that the model writes before a tool call), each become one reply.

import assert from "node:assert/strict";
import { type Chat, type Checks, isTemporary, ofType, turnOf } from "../check.js";
import type { Outcome } from "../outcome.js";

function itSendsFiles({ journal, deeds }: Chat, { storedFiles }: Outcome): void {
  for (const { text: name } of deeds.filter(({ kind }) => kind === "file")) {
    const [file, ...copies] = ofType(journal, "reply").flatMap((reply) =>
      reply.file?.name === name ? [reply.file] : [],
    );
    assert.ok(file && copies.length === 0, `${name} is sent once`);
    assert.ok("id" in file && !storedFiles.includes(file.id), `the bytes of ${name} are dropped`);
  }
}

function itSendsAsides(chat: Chat): void {
  for (const { text, asked } of chat.deeds.filter(({ kind }) => kind === "aside")) {
    const turn = turnOf(chat, asked);
    assert.ok(turn, `${asked} has a turn`);
    if (turn.mode !== "automatic" || turn.kind !== "user_request") continue;
    const replies = ofType(chat.journal, "reply").filter(
      (reply) => !isTemporary(reply) && reply.text === text,
    );
    assert.equal(replies.length, 1, `${text} is sent once`);
  }
}

export const checks: Checks = {
  eachChat: [itSendsFiles, itSendsAsides],
  mustReach: ["files-dropped"],
};
