import { isDeepStrictEqual } from "node:util";
import type { ChannelSection } from "../channels/section.js";
import { PLATFORMS } from "../channels/table.js";
import { DEFAULT_RUNNER, RUNNER_NAMES, RUNNERS } from "../runners/table.js";
import { capFault, unknownAgents, unknownProfiles } from "./chats.js";
import type { Config } from "./schema.js";

/** The store, the runner and the servers are built from these keys once, at the start. */
const FIXED = [
  "dataDir",
  "database",
  ...RUNNER_NAMES,
  "memory",
  "transcribe",
  "monitor",
  "triggers",
] as const;

/** The dotted names of the keys that differ, one level into a section. */
function changedKeys(name: string, old: unknown, fresh: unknown): string[] {
  if (isDeepStrictEqual(old, fresh)) return [];
  if (typeof old !== "object" || typeof fresh !== "object") return [name];
  return Object.keys({ ...old, ...fresh })
    .filter((key) => !isDeepStrictEqual(Object(old)[key], Object(fresh)[key]))
    .map((key) => `${name}.${key}`);
}

/** Of a channel's section, only the access lists can change while the channel runs. */
function withFreshLists(
  running?: ChannelSection,
  fresh?: ChannelSection,
): ChannelSection | undefined {
  if (!running || !fresh) return running;
  return { ...running, chats: fresh.chats, admins: fresh.admins, blocked: fresh.blocked };
}

/** The config that a running bot can change to, and the keys that have to wait for a restart. */
export function planReload(
  running: Config,
  fresh: Config,
): { config: Config; needRestart: string[] } {
  const config: Config = {
    ...fresh,
    ...Object.fromEntries(FIXED.map((key) => [key, running[key]])),
    ...Object.fromEntries(PLATFORMS.map((key) => [key, withFreshLists(running[key], fresh[key])])),
  };
  if (unknownAgents(config).length > 0)
    throw new Error("It names a new agent, and agents needs a restart.");
  if (unknownProfiles(config).length > 0)
    throw new Error(`It names a new profile, and ${DEFAULT_RUNNER}.profiles needs a restart.`);
  const unkeptCap = capFault(config);
  if (unkeptCap) throw new Error(unkeptCap);
  const needRestart = [...FIXED, ...PLATFORMS]
    .flatMap((key) => changedKeys(key, config[key], fresh[key]))
    .filter((name) => name !== "memory.dir");
  return { config, needRestart };
}

/** The names of a runner's variables, such as its key, that differ. They too need a restart. */
export const changedRunnerVariables = (
  running: NodeJS.ProcessEnv,
  fresh: NodeJS.ProcessEnv,
): string[] =>
  Object.keys({ ...running, ...fresh })
    .filter((name) => running[name] !== fresh[name])
    .filter((name) => RUNNER_NAMES.some((runner) => RUNNERS[runner].variables?.test(name)));
