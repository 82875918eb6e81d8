// Puts a bot together from its config.

import { dirname } from "node:path";
import { type AutoReply, autoReplySettingsSchema, createAutoReply } from "@turnkeeper/auto-reply";
import type { Reporter, Runner, Store } from "@turnkeeper/core";
import { sessionMemory } from "@turnkeeper/session-memory";
import type * as z from "zod";
import { dotEnvBeside } from "./config/paths.js";
import type { Config } from "./config/schema.js";
import {
  agentsOf,
  DEFAULT_RUNNER,
  RUNNER_NAMES,
  RUNNERS,
  type RunnerFiles,
} from "./runners/table.js";
import { transcriberOf } from "./transcribe/index.js";

/** The bot's data folder, also in a config for the terminal, whose `dataDir` lies inside it. */
const botDataDir = ({ memory }: Config): string => dirname(memory.dir);

export const runnerFiles = (config: Config): RunnerFiles => ({
  dataDir: config.dataDir,
  protect: [botDataDir(config), config.file, dotEnvBeside(config.file)],
});

type Settings = z.output<typeof autoReplySettingsSchema>;

/** The keys of the config that `createAutoReply` takes as they are. */
export const settingsOf = (config: Config): Settings =>
  Object.fromEntries(
    Object.entries(config).filter(([key]) => key in autoReplySettingsSchema.shape),
  ) as Settings;

export async function createReplies(
  config: Config,
  store: Store,
  onEvent?: Reporter,
): Promise<AutoReply> {
  const files = runnerFiles(config);
  const agents: Record<string, Runner> = {};
  for (const [name, { row, section }] of agentsOf(config))
    agents[name] = await row.create(section, files, name);
  return createAutoReply({
    ...settingsOf(config),
    runner: agents[DEFAULT_RUNNER],
    agents,
    formerAgents: RUNNER_NAMES.flatMap(
      (name) => RUNNERS[name].formerAgents?.(config[name], files) ?? [],
    ),
    store,
    hooks: [sessionMemory(config.memory)],
    transcribe: transcriberOf(config),
    onEvent,
  });
}

export const timeZoneOf = ({ timeZone }: Config): string =>
  timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
