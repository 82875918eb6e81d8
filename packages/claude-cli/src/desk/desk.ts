// The interactive CLI runs with the person's own login and settings, and appends to the bot's file of
// the session. The bot's config folder would send it through the first-run screens.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Desk, Terminal, Workplace } from "@turnkeeper/core/adapter";
import { EXIT_GRACE_MS, isWithin, realPath, writePrivate } from "@turnkeeper/runner-kit";
import type { Settings } from "../options.js";
import { inherit } from "../process/inherited.js";
import { commandOf } from "../process/launch.js";
import type { Registry } from "../process/registry.js";
import { notesFolder } from "../profile/notes.js";
import { openProfile } from "../profile/profile.js";
import type { Folders } from "../session/folders.js";
import { prepareWorkspace } from "../workspace/worktree.js";
import type { Reservations } from "./reservations.js";
import { copyOf, readListed, readTalk, recentSessions } from "./terminal-files.js";

/**
 * `/clear` at the terminal begins a session with another id and file. This hook adds each such session
 * to a list, so that its talk comes back too.
 */
const LIST_CLEARED = {
  hooks: {
    SessionStart: [
      {
        matcher: "clear",
        hooks: [{ type: "command", command: '{ cat; echo; } >> "$TURNKEEPER_CLEARED"' }],
      },
    ],
  },
};

/** The shell's variables, with the bot's login and the operator's own variables on top. */
function terminalEnvironment(shell: Terminal["env"], { env }: Settings): NodeJS.ProcessEnv {
  // The CLI fetches nothing by itself, because an update would change the program that the bot runs.
  const quiet = {
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
  };
  const all = { ...shell, ...inherit(process.env, env), ...quiet, ...env };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
}

export function createDesk(
  settings: Settings,
  folders: Folders,
  registry: Registry,
  reservations: Reservations,
): Desk {
  const { reserve, isReserved, recall } = reservations;
  const clearedList = (sessionId: string): string => join(folders.work, sessionId, "cleared");

  function transcriptOf(sessionId: string): string {
    const path = folders.findTranscript(sessionId);
    if (path) return path;
    throw new Error(
      "The session's transcript is gone. Send a message in the chat, which goes on from a recap, and try again after its answer.",
    );
  }

  async function open(
    conversation: string,
    sessionId: string,
    terminal: Terminal,
  ): Promise<number> {
    const profile = folders.claimOf(sessionId)?.profile;
    const workspace = await prepareWorkspace(settings, folders, { conversation, profile });
    const notes = [notesFolder(settings, conversation)].find(existsSync);
    const args = ["--resume", transcriptOf(sessionId), "--settings", JSON.stringify(LIST_CLEARED)];
    const { cwd } = folders.prepare(sessionId);
    const claude = spawn(commandOf(settings), args, {
      cwd: workspace ?? notes ?? cwd,
      env: {
        ...terminalEnvironment(terminal.env, settings),
        TURNKEEPER_CLEARED: clearedList(sessionId),
      },
      stdio: "inherit",
    });
    const end = (): void => {
      claude.kill();
      setTimeout(() => claude.kill("SIGKILL"), EXIT_GRACE_MS).unref();
    };
    terminal.signal.addEventListener("abort", end);
    if (terminal.signal.aborted) end();
    try {
      const noted = claude.pid && reservations.noteClaude(conversation, claude.pid);
      const [[code]] = await Promise.all([once(claude, "exit"), noted]);
      return terminal.signal.aborted ? 0 : (code ?? 1);
    } finally {
      terminal.signal.removeEventListener("abort", end);
    }
  }

  return {
    reserve,
    isReserved,
    recall,
    open,

    async handOver(conversation: string, sessionId: string): Promise<number> {
      const path = transcriptOf(sessionId);
      reservations.noteSession(conversation, sessionId);
      rmSync(clearedList(sessionId), { force: true });
      // A warm process would not see the terminal's turns, and its next turn would drop them.
      await registry.endOthersOn(folders.sessionsOf(conversation));
      return statSync(path).size;
    },

    async read(sessionId: string, from: number): ReturnType<Desk["read"]> {
      const path = folders.findTranscript(sessionId);
      if (!path) return [];
      return [...(await readTalk(path, from)), ...(await readListed(clearedList(sessionId)))];
    },

    async copy({ conversation, profile }: Workplace, file: string): Promise<string> {
      if (isWithin(realPath(file), realPath(join(settings.dir, "claude"))))
        throw new Error(`${file} is one of the bot's own sessions. Use /resume in its chat.`);
      const sessionId = randomUUID();
      const text = await copyOf(file, sessionId);
      folders.prepare(sessionId);
      // The claim comes first, so that an erasure finds the copy whenever this is cut short.
      folders.claim(conversation, sessionId, { profile, since: Date.now(), adopted: true });
      writePrivate(folders.ownTranscriptOf(sessionId), text);
      return sessionId;
    },

    async recent(profile: string | undefined): ReturnType<Desk["recent"]> {
      const { CLAUDE_CONFIG_DIR, HOME = homedir() } = terminalEnvironment(process.env, settings);
      const workspaces = (
        profile === undefined ? Object.keys(settings.profiles) : [profile]
      ).flatMap((name) => openProfile(settings, folders, name).workspace ?? []);
      return recentSessions(CLAUDE_CONFIG_DIR ?? join(HOME, ".claude"), workspaces);
    },
  };
}
