import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import {
  digest,
  namesIn,
  PRIVATE_FOLDER,
  RECURSIVELY,
  readJson,
  replaceFile,
} from "@turnkeeper/runner-kit";
import * as z from "zod";
import type { Settings } from "../options.js";

/**
 * The runner's files under `dir`. No name or content depends on where `dir` is, so `dir` can be moved.
 *
 *     claude/projects/SESSION/   the CLI's transcript
 *     work/SESSION/cwd/          the working folder
 *     work/SESSION/tmp/          the CLI's temporary files, such as images
 *     work/SESSION/claimed       the session's profile and age; absent while the folder is a spare's
 *     work/conversations/HASH    the conversation's sessions, one a line
 *     work/inbox/HASH/           the files that were sent to the conversation
 *     work/desks/HASH            see desk/reservations.ts
 *     work/processes/            see process/registry.ts
 */
export interface Folders {
  readonly configDir: string;
  readonly work: string;
  readonly processes: string;
  /** Creates a session's folders. The variables point the CLI at them. */
  prepare(sessionId: string): { cwd: string; variables: Record<string, string> };
  /** Records whose session this is. Call this before the session's first input. */
  claim(conversation: string, sessionId: string, claim: Claim): void;
  /** Undefined for a session that this runner has not used. */
  claimOf(sessionId: string): Claim | undefined;
  cwdOf(sessionId: string): string;
  tasksOf(sessionId: string): string;
  inboxOf(conversation: string): string;
  prepareInbox(conversation: string): string;
  dropUnclaimed(sessionId: string): void;
  /** Where the transcript of a session that this runner has begun is. */
  ownTranscriptOf(sessionId: string): string;
  findTranscript(sessionId: string): string | undefined;
  /** The session that was most recently started or resumed comes last. */
  sessionsOf(conversation: string): string[];
  /** Takes sessions off the conversation's list. */
  unlist(conversation: string, sessions: readonly string[]): void;
  /** The folders in which the CLI keeps files that are named after a session. */
  sessionParents(): string[];
}

const claimSchema = z.object({
  profile: z.string().optional(),
  /** When the session had its first input; 0 if that is not known. */
  since: z.number(),
  /** The session is a copy of a terminal's, and gets the profile of its first run. */
  adopted: z.boolean().optional(),
});
export type Claim = z.infer<typeof claimSchema>;

export const isSessionId = (text: string): boolean =>
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);

export function createFolders(settings: Settings): Folders {
  const work = resolve(settings.dir, "work");
  const conversations = join(work, "conversations");
  const ownConfigDir = resolve(settings.dir, "claude");
  const configDir = resolve(settings.env.CLAUDE_CONFIG_DIR || settings.configDir || ownConfigDir);
  const projects = join(configDir, "projects");
  const listOf = (conversation: string): string => join(conversations, digest(conversation));
  const inboxOf = (conversation: string): string => join(work, "inbox", digest(conversation, 32));
  const cwdOf = (sessionId: string): string => join(work, sessionId, "cwd");
  const ownTranscriptOf = (sessionId: string): string =>
    join(projects, sessionId, `${sessionId}.jsonl`);
  const claimFile = (sessionId: string): string => join(work, sessionId, "claimed");

  function sessionsOf(conversation: string): string[] {
    const list = listOf(conversation);
    const ids = existsSync(list) ? readFileSync(list, "utf8").split("\n").filter(isSessionId) : [];
    return [...new Set(ids.reverse())].reverse();
  }

  function claimOf(sessionId: string): Claim | undefined {
    if (!existsSync(claimFile(sessionId))) return undefined;
    // Version 0.1.0 left the file empty.
    return readJson(claimSchema, claimFile(sessionId)) ?? { since: 0 };
  }

  /** A session that was begun without this runner has a project folder named after a path. */
  const foreignProjects = (): string[] =>
    namesIn(projects).flatMap((name) => (isSessionId(name) ? [] : join(projects, name)));

  return {
    configDir,
    processes: join(work, "processes"),
    work,
    sessionsOf,
    claimOf,
    cwdOf,
    ownTranscriptOf,
    inboxOf,
    tasksOf: (sessionId: string): string => join(configDir, "tasks", sessionId),

    prepareInbox(conversation: string): string {
      mkdirSync(inboxOf(conversation), PRIVATE_FOLDER);
      return inboxOf(conversation);
    },

    prepare(sessionId: string): ReturnType<Folders["prepare"]> {
      const cwd = cwdOf(sessionId);
      const temp = join(work, sessionId, "tmp");
      for (const dir of [configDir, conversations, cwd, temp]) mkdirSync(dir, PRIVATE_FOLDER);
      chmodSync(work, PRIVATE_FOLDER.mode);
      if (configDir === ownConfigDir) chmodSync(configDir, PRIVATE_FOLDER.mode);
      const variables = {
        CLAUDE_CONFIG_DIR: configDir,
        CLAUDE_CODE_PROJECT_DIR_NAME: sessionId,
        CLAUDE_CODE_TMPDIR: temp,
        // The CLI runs `git log` without asking, and `dir` may be inside the operator's repository.
        GIT_CEILING_DIRECTORIES: work,
      };
      return { cwd, variables };
    },

    claim(conversation: string, sessionId: string, claim: Claim): void {
      if (sessionsOf(conversation).at(-1) !== sessionId)
        appendFileSync(listOf(conversation), `\n${sessionId}`, { mode: 0o600 });
      const earlier = claimOf(sessionId);
      if (earlier && !earlier.adopted) return;
      const since = earlier?.since ?? claim.since;
      writeFileSync(claimFile(sessionId), JSON.stringify({ ...claim, since }), { mode: 0o600 });
    },

    dropUnclaimed(sessionId: string): void {
      if (!existsSync(claimFile(sessionId))) rmSync(join(work, sessionId), RECURSIVELY);
    },

    findTranscript(sessionId: string): string | undefined {
      const fileIn = (dir: string): string => join(dir, `${sessionId}.jsonl`);
      const own = ownTranscriptOf(sessionId);
      return existsSync(own) ? own : foreignProjects().map(fileIn).find(existsSync);
    },

    unlist(conversation: string, sessions: readonly string[]): void {
      const list = listOf(conversation);
      const left = sessionsOf(conversation).filter((id) => !sessions.includes(id));
      if (left.length === 0) rmSync(list, RECURSIVELY);
      else replaceFile(list, left.join("\n"));
    },

    sessionParents: (): string[] => [
      work,
      ...namesIn(configDir).map((name) => join(configDir, name)),
      ...foreignProjects(),
    ],
  };
}
