import { isDeepStrictEqual } from "node:util";
import { unknownProfiles } from "./profiles.js";
import { type Config, PLATFORMS } from "./schema.js";

/** What the store, the runner and the other parts are built with. */
const FIXED = ["dataDir", "database", "claude", "memory", "transcribe", "monitor"] as const;

/** The dotted names of what differs, down to the keys of a section. */
function changes(name: string, old: unknown, fresh: unknown): string[] {
  if (isDeepStrictEqual(old, fresh)) return [];
  if (typeof old !== "object" || typeof fresh !== "object") return [name];
  return Object.keys({ ...old, ...fresh })
    .filter((key) => !isDeepStrictEqual(Object(old)[key], Object(fresh)[key]))
    .map((key) => `${name}.${key}`);
}

function withLists<Section extends Config["discord"]>(running: Section, fresh: Section): Section {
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
    telegram: withLists(running.telegram, fresh.telegram),
    discord: withLists(running.discord, fresh.discord),
  };
  if (unknownProfiles(config).length > 0)
    throw new Error("It names a profile that is new, and claude.profiles needs a restart.");
  const needRestart = [...FIXED, ...PLATFORMS]
    .flatMap((key) => changes(key, config[key], fresh[key]))
    .filter((name) => name !== "memory.dir");
  return { config, needRestart };
}

/** The CLI's variables, such as its key, that differ. It keeps those that the bot began with. */
export const changedLogin = (running: NodeJS.ProcessEnv, fresh: NodeJS.ProcessEnv): string[] =>
  Object.keys({ ...running, ...fresh }).filter(
    (name) => /^(ANTHROPIC|CLAUDE)_/.test(name) && running[name] !== fresh[name],
  );
