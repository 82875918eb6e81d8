import { existsSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Tool } from "@turnkeeper/core/adapter";
import { isWithin, namesIn, PRIVATE_FOLDER, realPath } from "@turnkeeper/runner-kit";
import { CHAT_SERVER, type Settings, toolName } from "../options.js";
import { startedIn } from "../profile/notes.js";
import { type Profile, protectedPaths } from "../profile/profile.js";
import { bracketSpellings, INDIRECT_READS } from "../profile/rules.js";
import { sandboxSettings } from "../profile/sandbox.js";
import { prepareGit } from "../profile/sandbox-git.js";
import { registryScript } from "../profile/sandbox-registry.js";
import type { WantedHooks } from "../protocol/hooks.js";
import { CLI_MODES } from "../protocol/permissions.js";
import type { Folders } from "../session/folders.js";
import { buildEnvironment } from "./environment.js";
import type { Registration } from "./registry.js";

/** The settings that are fixed when a process starts. A run with other settings needs a new process. */
export interface Launch {
  systemPrompt: string;
  tools: readonly Tool[];
  model: string;
  effort: string | undefined;
  timeZone: string | undefined;
  profile: Profile;
  /** The conversation whose saved files the process can open. Only a workspace has saved files. */
  inboxOf: string | undefined;
  background: boolean;
  hooks: WantedHooks;
  /** Outside a workspace, only a compacting process has slash commands. It never gets chat text. */
  compacting: boolean;
}

/** How to start one process. */
export interface Invocation {
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** Texts to write first, by path. They are not arguments, which anyone on the machine can read. */
  files: Record<string, string>;
}

/** The longest that a timer can count, because the caller decides how long its tools may take. */
const TOOL_TIMEOUT_MS = 2 ** 31 - 1;
/** The timers that these tools set would be lost when the process ends. */
const TIMER_TOOLS = ["CronCreate", "CronDelete", "CronList", "ScheduleWakeup"];

/** Creates the session's folders. */
export async function prepareInvocation(
  settings: Settings,
  folders: Folders,
  launch: Launch,
  session: { id: string; resume: boolean },
  registration: Registration,
): Promise<Invocation> {
  const { profile, timeZone } = launch;
  const { workspace, notes, sandbox, restrictions } = profile;
  const { cwd: ownCwd, variables } = folders.prepare(session.id);
  if (notes) mkdirSync(notes.folder, PRIVATE_FOLDER);
  const cwd = workspace ?? notes?.folder ?? ownCwd;
  const env = buildEnvironment(
    process.env,
    {
      ...variables,
      ...(notes && { GIT_CEILING_DIRECTORIES: dirname(notes.folder) }),
      ...(launch.background && { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "" }),
      // The list of skills and the instructions for planning are attachments.
      ...(hasSkills(profile) && { CLAUDE_CODE_DISABLE_ATTACHMENTS: "" }),
      ...(workspace &&
        !profile.trustProject && { CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1" }),
    },
    {
      ...settings.env,
      // The CLI tells the model the date in this zone, and tells it again after midnight.
      ...(timeZone && { TZ: timeZone }),
      // Otherwise all of this user's sandboxes would share one temporary folder. This one is not
      // under `dir`, because the sandbox keeps sockets in it, and a socket's path must be short.
      ...(sandbox && { TMPDIR: registration.makeTemp(settings.env.TMPDIR || tmpdir()) }),
    },
  );
  const gitDir = realPath(join(registration.dir, "git"));
  const git =
    sandbox && (await prepareGit(realPath(cwd), gitDir, env, registryScript(sandbox.hosts)));
  const inbox = launch.inboxOf === undefined ? [] : [folders.prepareInbox(launch.inboxOf)];
  const readOnly = [...profile.readDirs, ...inbox.map(realPath)].filter(
    (dir) => !workspace || !isWithin(dir, workspace),
  );
  const hidden = protectedPaths(settings, folders);
  const ownRules = [
    ...TIMER_TOOLS,
    ...readOnly.map((dir) => `Edit(/${dir}/**)`),
    // The file tools of any other profile are confined to its folders.
    ...(profile.trustProject ? rulesToProtect(hidden, folders) : []),
  ];
  const cliSettings = {
    cleanupPeriodDays: 3650,
    crossSessionInbound: "refuse",
    // Otherwise the API's safety check decides in place of a person.
    useAutoModeDuringPlan: false,
    // The runner tells a new session its git status instead.
    ...(workspace && { includeGitInstructions: false }),
    ...(hasSkills(profile) &&
      !profile.trustProject && { disableAllHooks: true, disableSkillShellExecution: true }),
    // Claude Code's own skills are for programming, and their list would lengthen every request.
    ...(notes && { disableBundledSkills: true }),
    permissions: {
      additionalDirectories: readOnly,
      deny: [...ownRules.flatMap(bracketSpellings), ...restrictions.deny],
      ask: [...restrictions.ask, ...(hasUnguardedFiles(profile) ? INDIRECT_READS : [])],
    },
    sandbox:
      sandbox &&
      sandboxSettings(env, {
        ...sandbox,
        read: [realPath(cwd), gitDir, ...readOnly, ...sandbox.read],
        hidden,
      }),
  };
  const mcpServers = {
    ...(notes ? startedIn(ownCwd, profile.mcpServers) : profile.mcpServers),
    [CHAT_SERVER]: { type: "sdk", name: CHAT_SERVER, alwaysLoad: true, timeout: TOOL_TIMEOUT_MS },
  };

  const promptFile = join(registration.dir, "prompt.txt");
  const mcpFile = join(registration.dir, "mcp.json");
  const settingsFile = join(registration.dir, "settings.json");
  const allowed = [...launch.tools.map(toolName), ...profile.allowedTools];
  const args = [
    ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"],
    // Even without drafts, the watchdog needs partial messages to tell a slow stream from a dead one.
    ["--include-partial-messages"],
    [session.resume ? "--resume" : "--session-id", session.id],
    [`--model=${launch.model}`, "--max-turns", String(profile.maxModelCalls)],
    launch.effort ? ["--effort", launch.effort] : [],
    [workspace ? "--append-system-prompt-file" : "--system-prompt-file", promptFile],
    ["--system-prompt-snapshot", "off", "--tools", profile.tools.join(",")],
    projectArgs(profile),
    // This flag would turn skills off too.
    hasSkills(profile) || launch.compacting ? [] : ["--disable-slash-commands"],
    ["--settings", settingsFile, "--mcp-config", mcpFile],
    allowed.length > 0 ? ["--allowedTools", ...allowed] : [],
    ["--permission-mode", CLI_MODES[profile.mode], "--permission-prompt-tool", "stdio"],
  ].flat();
  const files = {
    ...git?.files,
    [promptFile]: launch.systemPrompt,
    [mcpFile]: JSON.stringify({ mcpServers }),
    [settingsFile]: JSON.stringify(cliSettings),
  };
  return { args, cwd, env: { ...git?.variables, ...env }, files };
}

const hasSkills = ({ workspace, notes }: Profile): boolean =>
  workspace !== undefined || Boolean(notes?.skills.length);

/** Whether a command could read a denied file, although the operator has not allowed every command. */
const hasUnguardedFiles = ({ sandbox, allowedTools, restrictions }: Profile): boolean =>
  !sandbox &&
  !allowedTools.includes("Bash") &&
  restrictions.deny.some((rule) => rule.startsWith("Read("));

function projectArgs({ workspace, notes, trustProject }: Profile): string[] {
  if (trustProject) return ["--setting-sources", "project,local"];
  const lockdown = ["--restricted", "--setting-sources", "", "--strict-mcp-config"];
  if (notes?.skills.length) return [...lockdown, "--plugin-dir", join(notes.folder, ".claude")];
  if (!workspace) return lockdown;
  // These flags bring CLAUDE.md and the skills without the project's settings, which can run programs.
  const skills = join(workspace, ".claude");
  return [
    ...lockdown,
    "--add-dir",
    workspace,
    ...(existsSync(skills) ? ["--plugin-dir", skills] : []),
  ];
}

/** Lists all of `path` except the `spared` paths within it, because a deny rule has no exceptions. */
function pathsBeside(path: string, spared: readonly string[]): string[] {
  if (spared.includes(path)) return [];
  if (!spared.some((other) => isWithin(other, path))) return [path];
  return namesIn(path).flatMap((name) => pathsBeside(join(path, name), spared));
}

/** Denies the bot's files, but not the folders where the CLI keeps a session's plans and outputs. */
function rulesToProtect(own: string[], folders: Folders): string[] {
  const work = realPath(folders.work);
  const config = realPath(folders.configDir);
  return [
    ...own.flatMap((path) => pathsBeside(realPath(path), [work, config])),
    ...[
      `${work}/processes`,
      `${work}/snapshots`,
      `${config}/.credentials.json`,
      `${config}/projects/*/*.jsonl`,
    ],
  ].flatMap((path) => [`Read(/${path})`, `Edit(/${path})`]);
}
