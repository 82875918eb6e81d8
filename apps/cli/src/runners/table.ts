// All that the command knows of each kind of agent. A new kind is a row in RUNNERS, in a file beside
// this one. A row's section of the config names one agent or several.

import type { Check } from "@turnkeeper/channel-kit";
import type { Runner } from "@turnkeeper/core";
import type * as z from "zod";
import { agents } from "./acp.js";
import { claude } from "./claude.js";

/** Where a runner keeps its files, and what it must keep from the model. */
export interface RunnerFiles {
  dataDir: string;
  /** The bot's data, config and keys. */
  protect: readonly string[];
}

export interface RunnerRow<Schema extends z.ZodType = z.ZodType> {
  /** The agent's section of the config. */
  schema: Schema;
  /** The variable that `init` leaves room for in `.env`. */
  keyVariable?: string;
  /** What to check when the model's service refuses the login. */
  loginRemedy: string;
  /** The names of the variables that the agent reads, which a reload cannot change. */
  variables?: RegExp;
  resolvePaths(section: z.output<Schema>, resolve: (path: string) => string): z.output<Schema>;
  /** The names by which a chat's `agent` chooses among the section's agents. */
  agentNames(section: z.output<Schema>): string[];
  profileNames(section: z.output<Schema>): string[];
  /** The values, of the section or the environment, that must never be printed. */
  secrets(section: z.output<Schema>): (string | undefined)[];
  create(section: z.output<Schema>, files: RunnerFiles, agent: string): Promise<Runner>;
  /** Erases the files of the agents that the section no longer names. */
  formerAgents?(section: z.output<Schema>, files: RunnerFiles): Pick<Runner, "forget">;
  /** The files and folders that hold the chats' notes, as paths from `dataDir`. */
  notesPaths(dataDir: string): Promise<string[]>;
  check(section: z.output<Schema>, files: RunnerFiles, agent: string): Promise<Check[]>;
}

const ROWS = { claude, agents };

export type RunnerName = keyof typeof ROWS;
export const RUNNERS: Readonly<Record<RunnerName, RunnerRow>> = ROWS;
export const RUNNER_NAMES = Object.keys(RUNNERS) as RunnerName[];

/** The agent of the chats that name none, which is also the name of its row. */
export const DEFAULT_RUNNER: RunnerName = "claude";

/** Every agent of a config by its name, with the row and the section that it comes from. */
export const agentsOf = (
  config: Record<RunnerName, unknown>,
): Map<string, { row: RunnerRow; section: unknown }> =>
  new Map(
    RUNNER_NAMES.flatMap((name) => {
      const [row, section] = [RUNNERS[name], config[name]];
      return row.agentNames(section).map((agent) => [agent, { row, section }] as const);
    }),
  );

/** Each agent's section, as keys for the config's schema. */
export const runnerSections = Object.fromEntries(
  RUNNER_NAMES.map((name) => [name, RUNNERS[name].schema]),
) as { [Name in RunnerName]: (typeof ROWS)[Name]["schema"] };
