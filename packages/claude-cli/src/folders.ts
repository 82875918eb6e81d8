import { createHash } from "node:crypto";
import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Settings } from "./options.js";

/**
 * No name or content here depends on where `dir` is, so it can be moved.
 *
 *     claude/projects/SESSION/   the CLI's transcript
 *     work/SESSION/cwd/          the working folder
 *     work/SESSION/tmp/          the CLI's temporary files, such as images
 *     work/SESSION/claimed       absent while the folder is a spare's
 *     work/conversations/HASH    the conversation's sessions, one a line
 *     work/processes/            see registry.ts
 */
export interface Folders {
  readonly configDir: string;
  readonly processes: string;
  /** Creates a session's folders. The variables point the CLI at them. */
  prepare(sessionId: string): { cwd: string; variables: Record<string, string> };
  /** Notes whose session this is. It must come before the session's first input. */
  claim(conversation: string, sessionId: string): void;
  dropUnclaimed(sessionId: string): void;
  findTranscript(sessionId: string): string | undefined;
  sessionsOf(conversation: string): string[];
  erase(conversation: string): Promise<void>;
}

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;
export const EVERYTHING = { recursive: true, force: true } as const;

export const isSessionId = (text: string): boolean =>
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);

export function createFolders(settings: Settings): Folders {
  const work = resolve(settings.dir, "work");
  const conversations = join(work, "conversations");
  const ownConfigDir = resolve(settings.dir, "claude");
  const configDir = resolve(settings.env.CLAUDE_CONFIG_DIR || settings.configDir || ownConfigDir);
  const projects = join(configDir, "projects");
  const listOf = (conversation: string): string =>
    join(conversations, createHash("sha256").update(conversation).digest("hex"));

  function sessionsOf(conversation: string): string[] {
    const list = listOf(conversation);
    return existsSync(list) ? readFileSync(list, "utf8").split("\n").filter(isSessionId) : [];
  }

  /** A session that was begun without this runner has a project folder named after a path. */
  const foreignProjects = (): string[] =>
    namesIn(projects).flatMap((name) => (isSessionId(name) ? [] : join(projects, name)));

  return {
    configDir,
    processes: join(work, "processes"),
    sessionsOf,

    prepare(sessionId: string): ReturnType<Folders["prepare"]> {
      const cwd = join(work, sessionId, "cwd");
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

    claim(conversation: string, sessionId: string): void {
      if (!sessionsOf(conversation).includes(sessionId))
        appendFileSync(listOf(conversation), `\n${sessionId}`, { mode: 0o600 });
      writeFileSync(join(work, sessionId, "claimed"), "", { mode: 0o600 });
    },

    dropUnclaimed(sessionId: string): void {
      if (!existsSync(join(work, sessionId, "claimed"))) rmSync(join(work, sessionId), EVERYTHING);
    },

    findTranscript(sessionId: string): string | undefined {
      const fileIn = (dir: string): string => join(dir, `${sessionId}.jsonl`);
      const own = fileIn(join(projects, sessionId));
      return existsSync(own) ? own : foreignProjects().map(fileIn).find(existsSync);
    },

    async erase(conversation: string): Promise<void> {
      const sessions = sessionsOf(conversation);
      // The CLI names all that it keeps for a session after it.
      const parents = [
        work,
        ...namesIn(configDir).map((name) => join(configDir, name)),
        ...foreignProjects(),
      ];
      for (const parent of parents)
        for (const name of namesIn(parent))
          if (sessions.some((id) => name.includes(id))) await rm(join(parent, name), EVERYTHING);
      // Last, so that an erasure that was cut short can be repeated.
      await rm(listOf(conversation), EVERYTHING);
    },
  };
}

/** The entries of a folder; none if the path is missing or a file. */
export function namesIn(dir: string): string[] {
  try {
    return readdirSync(dir);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return [];
    throw error;
  }
}
