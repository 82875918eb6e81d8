// A conversation's notes are a working folder that lasts. The model writes there without asking, and
// may be steered by whatever it reads, so nothing that it can write there may widen its rights.
//
//     notes/CONVERSATION/                  the model's own files
//     notes/CONVERSATION/received/         the files that people sent
//     notes/CONVERSATION/.claude/skills/   the operator's skills

import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { ForgetOnly, Workplace } from "@turnkeeper/core/adapter";
import {
  digest,
  eraseChanged,
  eraseInbox,
  namesIn,
  RECURSIVELY,
  realPath,
} from "@turnkeeper/runner-kit";
import type { Settings } from "../options.js";
import type { Profile } from "./profile.js";

const RECEIVED = "received";
const FILE_TOOLS = ["Read", "Write", "Edit", "Glob", "Grep"];
const READ_ONLY = [
  `./${RECEIVED}/**`,
  // Programs take their settings from hidden files, and a skill can allow tools.
  "**/.*",
  // Git takes a folder with a `HEAD` for a repository, and runs what the `config` beside it names.
  "**/HEAD",
  // An agent that the operator starts in this folder would take these for instructions.
  "**/CLAUDE*.md",
  "**/AGENTS.md",
];
const PLAIN_ID = /^[a-z0-9:-]{1,120}$/;

export const NOTES_PROMPT: string = `Your working folder holds this chat's notes, and outlasts the session. Keep lists and longer notes there as files, and look there before you say that you do not know. The files that people sent are under ${RECEIVED}/.`;

/** An operator can tell whose folder it is, and no two share one, also where case is ignored. */
export function notesFolder({ dir }: Settings, conversation: string): string {
  const readable = conversation.replace(/[^a-z0-9-]/gi, "_").slice(0, 120);
  const unique = `${readable}+${digest(conversation, 20)}`;
  return resolve(dir, "notes", PLAIN_ID.test(conversation) ? readable : unique);
}

export const receivedFolder = (notes: string): string => join(notes, RECEIVED);

/** Adds a conversation's notes to a profile. A workspace is a lasting folder already, and gets none. */
export function withNotes(
  profile: Profile,
  settings: Settings,
  { conversation, notes }: Partial<Workplace>,
): Profile {
  if (!notes || conversation === undefined || profile.workspace) return profile;
  const folder = realPath(notesFolder(settings, conversation));
  const skills = namesIn(join(folder, ".claude", "skills"));
  const skillTool = skills.length > 0 ? ["Skill"] : [];
  const { deny, ask } = profile.restrictions;
  const allowsFetching = profile.allowedTools.some((rule) => rule.startsWith("WebFetch"));
  return {
    ...profile,
    notes: { folder, skills },
    tools: [...new Set([...profile.tools, ...FILE_TOOLS, ...skillTool])],
    allowedTools: [...profile.allowedTools, "Edit(./**)", ...skillTool],
    restrictions: {
      deny: [...deny, ...READ_ONLY.map((pattern) => `Edit(${pattern})`)],
      // The CLI would fetch from the sites on a list of its own without asking.
      ask: allowsFetching ? ask : [...ask, "WebFetch"],
    },
  };
}

/**
 * Makes the MCP servers start in another folder than the notes. Python and npx, among others, run code
 * that they find in the folder where they start. The CLI has no setting for that folder.
 */
export function startedIn(cwd: string, servers: Profile["mcpServers"]): Profile["mcpServers"] {
  const moved = Object.entries(servers).map(([name, server]) => {
    if (!("command" in server)) return [name, server];
    const args = ["-c", 'cd "$0" && exec "$@"', cwd, server.command, ...(server.args ?? [])];
    return [name, { ...server, command: "/bin/sh", args }];
  });
  return Object.fromEntries(moved);
}

export async function eraseNotes(folder: string, only: ForgetOnly | undefined): Promise<void> {
  if (!only) return rm(folder, RECURSIVELY);
  await eraseInbox(receivedFolder(folder), only);
  if (only.notesFrom === undefined) return;
  const own = namesIn(folder).filter((name) => name !== RECEIVED && name !== ".claude");
  await eraseChanged(folder, own, only.notesFrom);
}
