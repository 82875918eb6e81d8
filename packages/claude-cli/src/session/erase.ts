import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ForgetOnly } from "@turnkeeper/core/adapter";
import { FILE_TIME_STEP_MS, namesIn, removeIn } from "@turnkeeper/runner-kit";
import type { Folders } from "./folders.js";
import { findPlanNames } from "./transcript.js";

/** Whether the session was in use at some time between `from` and `before`. In doubt, it was. */
export function overlaps(
  folders: Folders,
  sessionId: string,
  { from = 0, before }: ForgetOnly,
): boolean {
  const began = folders.claimOf(sessionId)?.since ?? 0;
  const transcript = folders.findTranscript(sessionId);
  const lastWritten = transcript ? statSync(transcript).mtimeMs + FILE_TIME_STEP_MS : Infinity;
  return began < before && lastWritten >= from;
}

const SESSION_IDS = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

/** A transcript goes after the plans that it names, so a removal that was cut short can be repeated. */
export async function removeSessionFiles(
  folders: Folders,
  sessions: ReadonlySet<string>,
): Promise<void> {
  if (sessions.size === 0) return;
  const namesSession = (text: string): boolean =>
    text.match(SESSION_IDS)?.some((id) => sessions.has(id)) ?? false;
  // The CLI names a plan with random words. Its other files are named after their session.
  const plans = join(folders.configDir, "plans");
  for (const id of namesIn(plans).length > 0 ? sessions : []) {
    const transcript = folders.findTranscript(id);
    const own = transcript ? await findPlanNames(transcript).catch(() => []) : [];
    await removeIn(plans, (name) =>
      own.some((plan) => name === `${plan}.md` || name.startsWith(`${plan}-agent-`)),
    );
  }
  for (const parent of folders.sessionParents()) await removeIn(parent, namesSession);
  // The CLI's built-in plugins note the last session that used them, and make a lost note anew.
  const notes = join(folders.configDir, "plugins", "store");
  await removeIn(
    notes,
    (name) =>
      /_builtin-\w+\.json$/.test(name) && namesSession(readFileSync(join(notes, name), "utf8")),
  );
}

/** Erases sessions whose processes have ended. The conversation's list of sessions goes last. */
export async function eraseSessions(
  folders: Folders,
  conversation: string,
  sessions: readonly string[],
): Promise<void> {
  await removeSessionFiles(folders, new Set(sessions));
  folders.unlist(conversation, sessions);
}
