import { statSync } from "node:fs";
import type { PermissionMode } from "@turnkeeper/core/adapter";
import type { Settings } from "../options.js";
import type { Folders } from "../session/folders.js";
import { isWithin, realPath, realPlace } from "./paths.js";

/** What a run may reach, with the defaults filled in and the paths resolved. */
export interface Profile extends Pick<Settings, "tools" | "allowedTools" | "mcpServers"> {
  workspace: string | undefined;
  readDirs: string[];
  mode: PermissionMode;
  sandbox: boolean;
  trustProject: boolean;
  maxModelCalls: number;
}

/** Claude Code's own, less those that set timers, leave the workspace or talk to other sessions. */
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

/** With no name, the runner's own settings. Throws, with the remedy, if the profile must not be used. */
export function openProfile(settings: Settings, folders: Folders, name?: string): Profile {
  const given = name === undefined ? undefined : findProfile(settings, name);
  if (name !== undefined && !given)
    throw new Error(`There is no profile "${name}". Add it to claude.profiles, or name another.`);

  const checked = (key: string, path: string): string => {
    const folder = realPath(path);
    const fault = findFolderFault(folder, settings, folders);
    if (fault) throw new Error(`claude.profiles.${name}.${key}: ${folder} ${fault}`);
    return folder;
  };
  const workspace = given?.workspace && checked("workspace", given.workspace);
  const readDirs = given?.readDirs.map((path) => checked("readDirs", path)) ?? [];
  // The CLI has no rule for "all of this folder but that one".
  const around = readDirs.find((dir) => workspace && dir !== workspace && isWithin(workspace, dir));
  if (around)
    throw new Error(
      `claude.profiles.${name}.readDirs: ${around} holds the workspace, so it cannot be kept read-only. Name the folders beside the workspace instead.`,
    );
  const mode = given?.permissionMode ?? "ask";
  return {
    workspace,
    readDirs,
    mode: mode === "default" ? "ask" : mode,
    sandbox: given?.sandbox ?? false,
    trustProject: given?.trustProject ?? false,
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

function findFolderFault(folder: string, settings: Settings, folders: Folders): string | undefined {
  const held = protectedPaths(settings, folders)
    .flatMap((path) => [realPlace(path), realPath(path)])
    .find((path) => isWithin(path, folder));
  if (held)
    return `holds the bot's own ${held}, so a chat could read its keys or other chats. Move the bot's files out of it, or name a narrower folder.`;
  if ([folders.work, folders.configDir].some((own) => isWithin(folder, realPath(own))))
    return "lies among the bot's sessions. Name a folder outside its data folder.";
  // The CLI's rules and its sandbox would take these for a pattern.
  if (/[*?[\]\\]/.test(folder)) return "has one of * ? [ ] \\ in its path. Rename it.";
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    return "is not a folder. Create it, or correct the path.";
  return undefined;
}
