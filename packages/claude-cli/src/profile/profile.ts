import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import type { PermissionMode } from "@turnkeeper/core/adapter";
import { isWithin, realLocation, realPath } from "@turnkeeper/runner-kit";
import type { Settings } from "../options.js";
import type { Folders } from "../session/folders.js";
import { folderOf, type Worktree, worktreeIn } from "../workspace/layout.js";
import { findTop } from "../workspace/repository.js";
import { alsoInWorktree, expandRule, type Restrictions, readProjectRestrictions } from "./rules.js";

/** What a run may reach, with the defaults filled in and the paths resolved. */
export interface Profile extends Pick<Settings, "tools" | "allowedTools" | "mcpServers"> {
  workspace: string | undefined;
  /** Present if `workspace` lies in the conversation's own worktree, which may be yet to be made. */
  worktree?: Worktree | undefined;
  /** The conversation's lasting folder, and the names of the operator's skills in it. */
  notes?: { folder: string; skills: string[] };
  readDirs: string[];
  mode: PermissionMode;
  /** What sandboxed commands may reach beyond the defaults. Undefined: there is no sandbox. */
  sandbox: { read: string[]; write: string[]; hosts: string[] } | undefined;
  trustProject: boolean;
  /** The operator's `deniedTools`, and the project's own rules. */
  restrictions: Restrictions;
  maxModelCalls: number;
}

/** Claude Code's tools, without those that set timers, leave the workspace or message other sessions. */
const WORKSPACE_TOOLS = [
  ...["Read", "Glob", "Grep", "Edit", "Write", "NotebookEdit", "Bash", "Monitor", "TaskStop"],
  ...["Agent", "Skill", "WebFetch", "WebSearch", "AskUserQuestion"],
  ...["EnterPlanMode", "ExitPlanMode", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate"],
];

export const findProfile = (
  { profiles }: Settings,
  name: string,
): Settings["profiles"][string] | undefined =>
  Object.hasOwn(profiles, name) ? profiles[name] : undefined;

/**
 * Reads a profile as it stands now, since folders and a project's rules can change between runs.
 * With no name, it gives the runner's own settings. Throws, with the remedy, if the profile is unsafe.
 */
export function openProfile(
  settings: Settings,
  folders: Folders,
  name?: string,
  conversation?: string,
): Profile {
  const given = name === undefined ? undefined : findProfile(settings, name);
  if (name !== undefined && !given)
    throw new Error(`There is no profile "${name}". Add it to claude.profiles, or name another.`);

  const home = settings.env.HOME || homedir();
  const checked = (key: string, written: string): string => {
    const path = realPath(written.replace(/^~(?=\/|$)/, () => home));
    const fault = findPathFault(
      path,
      key.startsWith("sandbox."),
      protectedPaths(settings, folders),
    );
    if (fault) throw new Error(`claude.profiles.${name}.${key}: ${path} ${fault}`);
    return path;
  };
  const project = given?.workspace && checked("workspace", given.workspace);
  const main = project && given?.worktrees ? findTop(project) : undefined;
  if (given?.worktrees && !main)
    throw new Error(
      `claude.profiles.${name}.worktrees: ${project} is not a git repository. Run \`git init\` there and commit, or remove worktrees.`,
    );
  const worktree =
    main && conversation !== undefined
      ? worktreeIn(folderOf(folders, "worktrees", conversation, main), main)
      : undefined;
  const workspace =
    project && worktree ? join(worktree.top, relative(worktree.main, project)) : project;
  const readDirs = given?.readDirs.map((path) => checked("readDirs", path)) ?? [];
  // The CLI has no rule for "all of this folder but that one".
  const parent = readDirs.find((dir) => workspace && dir !== workspace && isWithin(workspace, dir));
  if (parent)
    throw new Error(
      `claude.profiles.${name}.readDirs: ${parent} holds the workspace, so it cannot be kept read-only. Name the folders beside the workspace instead.`,
    );

  const sandbox = given?.sandbox === true ? { read: [], write: [], hosts: [] } : given?.sandbox;
  const sources = [
    { deny: [...settings.deniedTools, ...(given?.deniedTools ?? [])], ask: [] },
    // A worktree lacks the rules that were never committed.
    ...[...new Set([project, workspace])].flatMap((it) => (it ? readProjectRestrictions(it) : [])),
  ];
  const rulesOf = (kind: keyof Restrictions): string[] =>
    sources
      .flatMap((source) => source[kind])
      .flatMap((rule) => (worktree ? alsoInWorktree(rule, worktree, home) : rule))
      .flatMap((rule) => expandRule(rule, workspace, home));
  const mode = given?.permissionMode ?? "ask";
  return {
    workspace,
    worktree,
    readDirs,
    mode: mode === "default" ? "ask" : mode,
    sandbox: sandbox
      ? {
          read: sandbox.read.map((path) => checked("sandbox.read", path)),
          write: sandbox.write.map((path) => checked("sandbox.write", path)),
          hosts: sandbox.hosts,
        }
      : undefined,
    trustProject: given?.trustProject ?? false,
    restrictions: { deny: rulesOf("deny"), ask: rulesOf("ask") },
    tools: given?.tools ?? (workspace ? WORKSPACE_TOOLS : settings.tools),
    allowedTools: given?.allowedTools ?? settings.allowedTools,
    mcpServers: given?.mcpServers ?? settings.mcpServers,
    maxModelCalls: settings.maxModelCalls ?? (workspace ? 300 : 30),
  };
}

export const protectedPaths = ({ dir, protect }: Settings, { configDir }: Folders): string[] => [
  ...protect,
  dir,
  configDir,
];

/** Why a profile must not name `path`, with the remedy. */
function findPathFault(path: string, mayBeFile: boolean, protect: string[]): string | undefined {
  const own = protect.flatMap((entry) => [realLocation(entry), realPath(entry)]);
  const inner = own.find((entry) => isWithin(entry, path));
  if (inner)
    return `holds the bot's own ${inner}, so a chat could read its keys or other chats. Move the bot's files out of it, or name a narrower folder.`;
  const outer = own.find((entry) => isWithin(path, entry));
  if (outer)
    return `lies inside the bot's own ${outer}, where other chats are kept. Move it out of there.`;
  // The CLI's sandbox would take these characters for a pattern, and cannot escape them.
  if (/[*?\\]/.test(path)) return "has one of * ? \\ in its path. Rename it.";
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return "does not exist. Create it, or correct the path.";
  return mayBeFile || stats.isDirectory() ? undefined : "is not a folder. Correct the path.";
}
