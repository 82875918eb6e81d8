import { describeError, hasCap } from "@turnkeeper/core/internal";
import { channelsOf } from "../channels/table.js";
import { agentsOf, DEFAULT_RUNNER, RUNNERS } from "../runners/table.js";
import { readText } from "../text-file.js";
import type { ConfigFault, Path } from "./document.js";
import { pathFrom } from "./paths.js";
import type { ConfigFile } from "./schema.js";

/** Keys that the config has once as the default for all chats, and that each chat can override. */
interface ChatKeys {
  agent?: string | undefined;
  profile?: string | undefined;
  knowledge?: string | false | undefined;
  systemPrompt?: string | undefined;
  systemPromptFile?: string | undefined;
}

export const defaultsAndChats = (config: ConfigFile): { keys: ChatKeys; path: Path }[] => [
  { keys: config, path: [] },
  ...channelsOf(config).flatMap(({ platform, section }) =>
    section.chats.map((keys, index) => ({ keys, path: [platform, "chats", index] })),
  ),
];

/** The agents that the listed chats use. A channel that lists none uses the agent which pairing gives. */
export function agentsInUse(config: ConfigFile): Set<string> {
  const usual = config.agent ?? DEFAULT_RUNNER;
  const used = channelsOf(config).flatMap(({ section: { chats } }) =>
    chats.length > 0 ? chats.map(({ agent }) => agent ?? usual) : usual,
  );
  return new Set(used.length > 0 ? used : [usual]);
}

/** Why a spending cap cannot be kept, if the default or a chat names an agent whose cost is unknown. */
export function capFault(config: ConfigFile): string | undefined {
  const unpriced = defaultsAndChats(config)
    .map(({ keys }) => keys.agent)
    .find((agent) => agent !== undefined && Object.hasOwn(config.agents, agent));
  if (unpriced === undefined || !hasCap(config.limits)) return undefined;
  return `The spending cap cannot be kept, because the cost of the agent "${unpriced}" cannot be known. Choose another agent, or remove the cap and set one with the model's provider.`;
}

/** A fault for each `agent` that names none of the config's, or that cannot have its chat's `profile`. */
export function unknownAgents(config: ConfigFile): ConfigFault[] {
  const agents = agentsOf(config);
  const names = [...agents.keys()].map((name) => `"${name}"`).join(", ");
  return defaultsAndChats(config).flatMap(({ keys: { agent, profile }, path }) => {
    if (agent !== undefined && !agents.has(agent)) {
      const message = `There is no such agent. Add it to agents, or choose one of ${names}.`;
      return [{ path: [...path, "agent"], message }];
    }
    const chosen = agent ?? config.agent ?? DEFAULT_RUNNER;
    if (path.length === 0 || profile === undefined || chosen === DEFAULT_RUNNER) return [];
    const message = `Profiles are for ${DEFAULT_RUNNER}, and this chat's agent is "${chosen}". Remove one of the two.`;
    return [{ path: [...path, "profile"], message }];
  });
}

/** A fault for each `profile` that names none of the runner's profiles. */
export function unknownProfiles(config: ConfigFile): ConfigFault[] {
  const known = RUNNERS[DEFAULT_RUNNER].profileNames(config[DEFAULT_RUNNER]);
  const remedy =
    known.length > 0 ? `It has ${known.map((name) => `"${name}"`).join(", ")}.` : "Add it there.";
  const message = `${DEFAULT_RUNNER}.profiles has no such profile. ${remedy}`;
  return defaultsAndChats(config)
    .filter(({ keys: { profile } }) => profile !== undefined && !known.includes(profile))
    .map(({ path }) => ({ path: [...path, "profile"], message }));
}

/** Replaces each `systemPromptFile` in `config` by a `systemPrompt` with the file's text. */
export function readPromptFiles(folder: string, config: ConfigFile): ConfigFault[] {
  return defaultsAndChats(config).flatMap(({ keys, path }) => {
    const file = keys.systemPromptFile;
    if (file === undefined) return [];
    try {
      if (keys.systemPrompt)
        throw new Error("systemPrompt is set too. Move its text into the file.");
      keys.systemPrompt = readText(pathFrom(folder, file)).replace(/\r\n?/g, "\n").trim();
      delete keys.systemPromptFile;
      return [];
    } catch (error) {
      return [{ path: [...path, "systemPromptFile"], message: describeError(error) }];
    }
  });
}
