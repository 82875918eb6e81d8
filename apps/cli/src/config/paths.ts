import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { RUNNER_NAMES, RUNNERS } from "../runners/table.js";
import type { Config, ConfigFile } from "./schema.js";

/** Makes a path absolute that was written in a config in `folder`. `~` is the home folder. */
export const pathFrom = (folder: string, written: string): string =>
  resolve(folder, written.replace(/^~(?=$|\/)/, homedir()));

export const dotEnvBeside = (file: string): string => resolve(dirname(file), ".env");

export function withAbsolutePaths(file: string, config: ConfigFile): Config {
  const absolute = (written: string): string => pathFrom(dirname(file), written);
  const dataDir = absolute(config.dataDir);
  const runners = RUNNER_NAMES.map((name) => [
    name,
    RUNNERS[name].resolvePaths(config[name], absolute),
  ]);
  return {
    ...config,
    ...Object.fromEntries(runners),
    file: resolve(file),
    dataDir,
    memory: { ...config.memory, dir: join(dataDir, "memory") },
  };
}
