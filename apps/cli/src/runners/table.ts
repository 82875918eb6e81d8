// All that the command knows of each agent. A new agent is a row in RUNNERS, in a file beside this one.

import type { Check } from "@turnkeeper/channel-kit";
import type { Runner } from "@turnkeeper/core";
import type * as z from "zod";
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
  keyVariable: string;
  /** What to check when the model's service refuses the login. */
  loginRemedy: string;
  /** The names of the variables that the agent reads, which a reload cannot change. */
  variables: RegExp;
  resolvePaths(section: z.output<Schema>, resolve: (path: string) => string): z.output<Schema>;
  profileNames(section: z.output<Schema>): string[];
  /** The values, of the section or the environment, that must never be printed. */
  secrets(section: z.output<Schema>): (string | undefined)[];
  create(section: z.output<Schema>, files: RunnerFiles): Runner;
  check(section: z.output<Schema>, files: RunnerFiles): Promise<Check[]>;
}

const ROWS = { claude };

export type RunnerName = keyof typeof ROWS;
export const RUNNERS: Readonly<Record<RunnerName, RunnerRow>> = ROWS;
export const RUNNER_NAMES = Object.keys(RUNNERS) as RunnerName[];

/** The agent that answers the chats. */
export const DEFAULT_RUNNER: RunnerName = "claude";

/** Each agent's section, as keys for the config's schema. */
export const runnerSections = Object.fromEntries(
  RUNNER_NAMES.map((name) => [name, RUNNERS[name].schema]),
) as { [Name in RunnerName]: (typeof ROWS)[Name]["schema"] };
