import { checkKnowledge } from "@turnkeeper/auto-reply";
import { describeError } from "@turnkeeper/core/internal";
import { defaultsAndChats } from "./chats.js";
import type { ConfigFault } from "./document.js";
import { pathFrom } from "./paths.js";
import type { ConfigFile } from "./schema.js";

/** Makes each `knowledge` in `config` an absolute path. `folder` is where the config file is. */
export function resolveKnowledge(folder: string, config: ConfigFile): void {
  for (const { keys } of defaultsAndChats(config))
    if (keys.knowledge) keys.knowledge = pathFrom(folder, keys.knowledge);
}

/** A fault for each `knowledge` folder that is missing, or is not apart from the bot's data. */
export function unfitKnowledge(folder: string, config: ConfigFile): ConfigFault[] {
  return defaultsAndChats(config).flatMap(({ keys: { knowledge }, path }) => {
    try {
      if (knowledge) checkKnowledge(knowledge, [pathFrom(folder, config.dataDir)]);
      return [];
    } catch (error) {
      return [{ path: [...path, "knowledge"], message: describeError(error) }];
    }
  });
}
