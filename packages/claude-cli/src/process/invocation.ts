import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Tool } from "@turnkeeper/core/adapter";
import { CHAT_SERVER, type Settings, toolName } from "../options.js";
import { isWithin, realPath } from "../profile/paths.js";
import { openProfile, type Profile, protectedPaths } from "../profile/profile.js";
import { sandboxSettings } from "../profile/sandbox.js";
import { CLI_MODES } from "../protocol/permissions.js";
import { type Folders, namesIn } from "../session/folders.js";
import { buildEnvironment } from "./environment.js";

/** All that a process fixes when it starts. A run with another launch needs another process. */
export interface Launch {
  systemPrompt: string;
  tools: readonly Tool[];
  model: string;
  profile: string | undefined;
  /** Whose saved files it can open. Only a process in a workspace has any, so it is never a spare. */
  inboxOf: string | undefined;
  background: boolean;
  /** Outside a workspace only such a process has slash commands, and it is never given chat text. */
  compacting: boolean;
}

/** How to start one process. */
export interface Invocation {
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** To be written first, by path. Anyone on the machine can read a command line. */
  files: Record<string, string>;
  profile: Profile;
}

/** The longest that a timer can count. How long its own tools may take is for the caller to decide. */
const TOOL_TIMEOUT_MS = 2 ** 31 - 1;
/** What these set dies with the process. */
const TIMER_TOOLS = ["CronCreate", "CronDelete", "CronList", "ScheduleWakeup"];

/** Creates the session's folders. `session.dir` is a private folder of this one process. */
export function prepareInvocation(
  settings: Settings,
  folders: Folders,
  launch: Launch,
  session: { id: string; resume: boolean; dir: string },
): Invocation {
  const profile = openProfile(settings, folders, launch.profile);
  const { workspace } = profile;
  const { cwd, variables } = folders.prepare(session.id);
  const env = buildEnvironment(
    process.env,
    {
      ...variables,
      ...(launch.background && { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "" }),
      // The list of skills and the instructions for planning are attachments.
      ...(workspace && { CLAUDE_CODE_DISABLE_ATTACHMENTS: "" }),
      ...(workspace &&
        !profile.trustProject && { CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1" }),
    },
    settings.env,
  );
  const inbox = launch.inboxOf === undefined ? [] : [folders.prepareInbox(launch.inboxOf)];
  const readOnly = [...profile.readDirs, ...inbox.map(realPath)].filter(
    (dir) => !workspace || !isWithin(dir, workspace),
  );
  const own = protectedPaths(settings, folders);
  const cliSettings = {
    cleanupPeriodDays: 3650,
    crossSessionInbound: "refuse",
    // Otherwise the API's safety check decides in place of a person.
    useAutoModeDuringPlan: false,
    ...(workspace &&
      !profile.trustProject && { disableAllHooks: true, disableSkillShellExecution: true }),
    permissions: {
      additionalDirectories: readOnly,
      deny: [
        ...TIMER_TOOLS,
        ...readOnly.map((dir) => `Edit(/${dir}/**)`),
        // The file tools of any other profile are confined to its folders.
        ...(profile.trustProject ? closingRules(own, folders) : []),
      ],
    },
    sandbox: profile.sandbox ? sandboxSettings(env, own, readOnly) : undefined,
  };
  const mcpServers = {
    ...profile.mcpServers,
    [CHAT_SERVER]: { type: "sdk", name: CHAT_SERVER, alwaysLoad: true, timeout: TOOL_TIMEOUT_MS },
  };

  const promptFile = join(session.dir, "prompt.txt");
  const mcpFile = join(session.dir, "mcp.json");
  const settingsFile = join(session.dir, "settings.json");
  const allowed = [...launch.tools.map(toolName), ...profile.allowedTools];
  const args = [
    ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"],
    // Wanted even without drafts: they are how the watchdog tells a slow stream from a dead one.
    ["--include-partial-messages"],
    [session.resume ? "--resume" : "--session-id", session.id],
    [`--model=${launch.model}`, "--max-turns", String(profile.maxModelCalls)],
    [workspace ? "--append-system-prompt-file" : "--system-prompt-file", promptFile],
    ["--system-prompt-snapshot", "off", "--tools", profile.tools.join(",")],
    projectArgs(profile),
    // That would turn a workspace's skills off too.
    workspace || launch.compacting ? [] : ["--disable-slash-commands"],
    ["--settings", settingsFile, "--mcp-config", mcpFile],
    allowed.length > 0 ? ["--allowedTools", ...allowed] : [],
    ["--permission-mode", CLI_MODES[profile.mode], "--permission-prompt-tool", "stdio"],
  ].flat();
  const files = {
    [promptFile]: launch.systemPrompt,
    [mcpFile]: JSON.stringify({ mcpServers }),
    [settingsFile]: JSON.stringify(cliSettings),
  };
  return { args, cwd: workspace ?? cwd, env, files, profile };
}

function projectArgs({ workspace, trustProject }: Profile): string[] {
  if (trustProject) return ["--setting-sources", "project,local"];
  const lockdown = ["--restricted", "--setting-sources", "", "--strict-mcp-config"];
  if (!workspace) return lockdown;
  // These bring CLAUDE.md and the skills without the project's settings, which can run programs.
  const skills = join(workspace, ".claude");
  return [
    ...lockdown,
    "--add-dir",
    workspace,
    ...(existsSync(skills) ? ["--plugin-dir", skills] : []),
  ];
}

/** All of `path` but `spared`, which may lie within it. A rule that denies has no exceptions. */
function pathsBeside(path: string, spared: readonly string[]): string[] {
  if (spared.includes(path)) return [];
  if (!spared.some((other) => isWithin(other, path))) return [path];
  return namesIn(path).flatMap((name) => pathsBeside(join(path, name), spared));
}

/** Closes the bot's files, but not the folders where the CLI keeps a session's plans and outputs. */
function closingRules(own: string[], folders: Folders): string[] {
  const work = realPath(folders.work);
  const config = realPath(folders.configDir);
  return [
    ...own.flatMap((path) => pathsBeside(realPath(path), [work, config])),
    ...[`${work}/processes`, `${config}/.credentials.json`, `${config}/projects/*/*.jsonl`],
  ].flatMap((path) => [`Read(/${path})`, `Edit(/${path})`]);
}
