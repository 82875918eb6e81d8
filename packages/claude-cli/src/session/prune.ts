import { statSync } from "node:fs";
import type { SessionUse } from "@turnkeeper/core/adapter";
import { removeSessionFiles } from "./erase.js";
import type { Folders } from "./folders.js";

/** Deletes the sessions that have ended, and that nothing has written to since `before`. */
export async function pruneSessions(
  folders: Folders,
  conversations: AsyncIterable<SessionUse>,
  before: number,
): Promise<void> {
  // A transcript in any other place was begun by somebody at a terminal, and is theirs to keep.
  function isOld(sessionId: string): boolean {
    const written = statSync(folders.ownTranscriptOf(sessionId), { throwIfNoEntry: false });
    return written !== undefined && written.mtimeMs < before;
  }

  const ended = new Map<string, string[]>();
  for await (const use of conversations) {
    const old = folders.sessionsOf(use.conversation).filter(isOld);
    if (old.length > 0) ended.set(use.conversation, await use.ended(old));
  }
  // All go in one pass over the CLI's folders, except those that have been resumed meanwhile.
  const removed = new Set([...ended.values()].flat().filter(isOld));
  await removeSessionFiles(folders, removed);
  for (const [conversation, sessions] of ended)
    folders.unlist(
      conversation,
      sessions.filter((sessionId) => removed.has(sessionId)),
    );
}
