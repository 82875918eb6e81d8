// Each ended session is handed to the memory hook with every message and every answer once.

import assert from "node:assert/strict";
import type { EndedSession } from "@turnkeeper/core";
import { type Chat, type Checks, hasFailed, ofType, SPEECH, sessionsOf } from "../check.js";
import type { Outcome } from "../outcome.js";
import { splitIntoParts } from "../platform.js";
import { hasFile } from "../plots.js";

/** Matches what the bot says apart from the answer to a message, which may fall in any session. */
const NOT_AN_ANSWER = /^(remind-|done-|tick|\[file: |This comes late|$)/;

const linesOf = ({ lines }: EndedSession, role: string): string[] =>
  lines.filter((line) => line.role === role && line.text !== "typed").map(({ text }) => text);

/** The texts of the parts whose send failed. The bot cannot know whether the chat has those. */
const doubtfulTexts = (chat: Chat): string[] =>
  ofType(chat.journal, "reply").flatMap(({ key, text }) =>
    splitIntoParts(text).filter((_, index) => hasFailed(chat, `${key}.${index}`)),
  );

function itRecordsOnce(chat: Chat, { memory }: Outcome): void {
  const byId = new Map<EndedSession["id"], EndedSession>();
  for (const session of memory.filter(({ address }) => address.chat === chat.id)) {
    assert.deepEqual(session, byId.get(session.id) ?? session, "a repeated call is the same call");
    byId.set(session.id, session);
  }
  const recorded = [...byId.values()]
    .filter((session) => linesOf(session, "user").length > 0)
    .sort((a, b) => Number(a.id) - Number(b.id));
  const sessions = sessionsOf(chat).filter((ids) => ids.length > 0);
  assert.deepEqual(
    recorded.map((session) => linesOf(session, "user")),
    sessions.map((ids) => ids.map((id) => `said-${id}${hasFile(id) ? " [file: notes.txt]" : ""}`)),
    "memory has each message once",
  );

  const doubtful = doubtfulTexts(chat);
  const isCertain = (text: string): boolean => !doubtful.includes(text);
  for (const [index, session] of recorded.entries()) {
    const remembered = linesOf(session, "assistant")
      .flatMap((text) => text.split(/ \| |\n/))
      .filter((text) => !NOT_AN_ANSWER.test(text) && !chat.erased.some((id) => text.endsWith(id)));
    const shown = chat.posts
      // A post's key can name an erased message of the same turn, so the id in its text counts.
      .filter(({ text }) => SPEECH.test(text) && sessions[index]?.some((id) => text.endsWith(id)))
      .map(({ text }) => text);
    assert.deepEqual(remembered, [...new Set(remembered)], "memory has each reply once");
    for (const text of remembered) assert.match(text, SPEECH);
    assert.deepEqual(
      remembered.filter(isCertain),
      [...new Set(shown)].filter(isCertain),
      "memory has the answers that the chat shows",
    );
  }
}

export const checks: Checks = { eachChat: [itRecordsOnce] };
