import { homedir } from "node:os";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Config, ConfigFile } from "./schema.js";

/** A path as it is written in a config that lies in `folder`. */
export const pathFrom = (folder: string, written: string): string =>
  resolve(folder, written.replace(/^~(?=$|\/)/, homedir()));

export const isWithin = (folder: string, path: string): boolean =>
  relative(folder, path).split(sep)[0] !== "..";

export const dotEnvBeside = (file: string): string => resolve(dirname(file), ".env");

export function withAbsolutePaths(file: string, config: ConfigFile): Config {
  const path = (written: string): string => pathFrom(dirname(file), written);
  const { claude } = config;
  const profiles = Object.entries(claude.profiles).map(([name, profile]) => [
    name,
    {
      ...profile,
      workspace: profile.workspace && path(profile.workspace),
      readDirs: profile.readDirs.map(path),
    },
  ]);
  return {
    ...config,
    file: resolve(file),
    dataDir: path(config.dataDir),
    memory: { ...config.memory, dir: join(path(config.dataDir), "memory") },
    claude: {
      ...claude,
      // A bare name is looked up on the PATH.
      command: /[/\\]/.test(claude.command) ? path(claude.command) : claude.command,
      configDir: claude.configDir === undefined ? undefined : path(claude.configDir),
      profiles: Object.fromEntries(profiles),
      protect: claude.protect.map(path),
    },
  };
}
