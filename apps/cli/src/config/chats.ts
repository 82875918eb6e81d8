import { describeError } from "@turnkeeper/core/internal";
import { channelsOf } from "../channels/table.js";
import { DEFAULT_RUNNER, RUNNERS } from "../runners/table.js";
import { readText } from "../text-file.js";
import type { ConfigFault, Path } from "./document.js";
import { pathFrom } from "./paths.js";
import type { ConfigFile } from "./schema.js";

/** Keys that the config has once as the default for all chats, and that each chat can override. */
interface ChatKeys {
  profile?: string | undefined;
  systemPrompt?: string | undefined;
  systemPromptFile?: string | undefined;
}

const defaultsAndChats = (config: ConfigFile): { keys: ChatKeys; path: Path }[] => [
  { keys: config, path: [] },
  ...channelsOf(config).flatMap(({ platform, section }) =>
    section.chats.map((keys, index) => ({ keys, path: [platform, "chats", index] })),
  ),
];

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
