import { writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import type { Setup, Tool } from "@turnkeeper/core/adapter";
import { type Child, spawnChild } from "./child.js";
import { buildEnvironment } from "./environment.js";
import type { Folders } from "./folders.js";
import { CHAT_SERVER, type Settings } from "./options.js";
import type { Registry } from "./registry.js";

/** All that a process fixes when it starts. A run with another launch needs another process. */
export interface Launch {
  systemPrompt: string;
  tools: readonly Tool[];
  model: string;
  /** Only such a process has slash commands, and it is never given chat text. */
  compacting: boolean;
}

export type Launcher = (launch: Launch, session: { id: string; resume: boolean }) => Promise<Child>;

/** The longest that a timer can count. How long its own tools may take is for the caller to decide. */
const TOOL_TIMEOUT_MS = 2 ** 31 - 1;

export const toolName = ({ name }: Tool): string => `mcp__${CHAT_SERVER}__${name}`;

export function launchFor(setup: Setup, settings: Settings, compacting: boolean = false): Launch {
  // With no `--model` at all, a resumed session would keep the last one that it used.
  const fromEnv = settings.env.ANTHROPIC_MODEL ?? process.env.ANTHROPIC_MODEL;
  const model = setup.model || settings.model || fromEnv || "default";
  return { systemPrompt: setup.systemPrompt, tools: setup.tools, model, compacting };
}

export function sameLaunch(a: Launch, b: Launch): boolean {
  return (
    a.model === b.model &&
    a.compacting === b.compacting &&
    a.systemPrompt === b.systemPrompt &&
    (a.tools === b.tools || JSON.stringify(a.tools) === JSON.stringify(b.tools))
  );
}

export function createLauncher(settings: Settings, folders: Folders, registry: Registry): Launcher {
  // The process starts in another folder, where a relative path would lead nowhere.
  const command = settings.command.includes(sep) ? resolve(settings.command) : settings.command;
  const mcpServers = {
    ...settings.mcpServers,
    [CHAT_SERVER]: { type: "sdk", name: CHAT_SERVER, alwaysLoad: true, timeout: TOOL_TIMEOUT_MS },
  };

  return async (launch, { id, resume }) => {
    if (resume) await registry.endHolders(id);
    const { cwd, variables } = folders.prepare(id);
    const record = registry.open(id);
    const cleanUp = (): void => {
      record.close();
      folders.dropUnclaimed(id);
    };
    try {
      // Files, because anyone on the machine can read a command line.
      const promptFile = join(record.dir, "prompt.txt");
      const mcpFile = join(record.dir, "mcp.json");
      writeFileSync(promptFile, launch.systemPrompt, { mode: 0o600 });
      writeFileSync(mcpFile, JSON.stringify({ mcpServers }), { mode: 0o600 });
      const allowed = [...launch.tools.map(toolName), ...settings.allowedTools];
      const args = [
        ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"],
        // Wanted even without drafts: they are how the watchdog tells a slow stream from a dead one.
        ["--include-partial-messages"],
        [resume ? "--resume" : "--session-id", id],
        [`--model=${launch.model}`, "--max-turns", String(settings.maxModelCalls)],
        ["--system-prompt-file", promptFile, "--system-prompt-snapshot", "off"],
        ["--tools", settings.tools.join(","), "--restricted", "--setting-sources", ""],
        launch.compacting ? [] : ["--disable-slash-commands"],
        ["--settings", '{"cleanupPeriodDays":3650,"crossSessionInbound":"refuse"}'],
        ["--strict-mcp-config", "--mcp-config", mcpFile],
        allowed.length > 0 ? ["--allowedTools", ...allowed] : [],
        ["--permission-mode", "manual", "--permission-prompt-tool", "stdio"],
      ].flat();
      const env = buildEnvironment(process.env, variables, settings.env);
      const { tools } = launch;
      return spawnChild({ command, args, cwd, env, tools, started: record.save, ended: cleanUp });
    } catch (error) {
      cleanUp();
      throw error;
    }
  };
}
