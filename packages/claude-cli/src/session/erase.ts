import { lstatSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { EVERYTHING, type Folders, namesIn } from "./folders.js";
import { findPlanNames } from "./transcript.js";

/**
 * Erases sessions whose processes have ended, and the files that the conversation was sent before
 * `before`. Each index goes after what it leads to, so an erasure that was cut short can be repeated.
 */
export async function erase(
  folders: Folders,
  conversation: string,
  sessions: readonly string[],
  before: number,
): Promise<void> {
  // The CLI names a plan with random words, and all else that it keeps for a session after it.
  const plans = join(folders.configDir, "plans");
  for (const id of namesIn(plans).length > 0 ? sessions : []) {
    const transcript = folders.findTranscript(id);
    const own = transcript ? await findPlanNames(transcript).catch(() => []) : [];
    await removeIn(plans, (name) =>
      own.some((plan) => name === `${plan}.md` || name.startsWith(`${plan}-agent-`)),
    );
  }
  for (const parent of folders.sessionParents())
    await removeIn(parent, (name) => sessions.some((id) => name.includes(id)));

  const inbox = folders.inboxOf(conversation);
  if (before === Infinity) await rm(inbox, EVERYTHING);
  else await removeIn(inbox, (name) => lstatSync(join(inbox, name)).mtimeMs < before);
  folders.unlist(conversation, sessions);
}

async function removeIn(dir: string, test: (name: string) => boolean): Promise<void> {
  for (const name of namesIn(dir).filter(test)) await rm(join(dir, name), EVERYTHING);
}
