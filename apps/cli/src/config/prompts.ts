import { describeError } from "@turnkeeper/core/internal";
import { readText } from "../text-file.js";
import type { Fault, Path } from "./document.js";
import { pathFrom } from "./paths.js";
import { type ConfigFile, PLATFORMS } from "./schema.js";

interface Prompted {
  systemPrompt?: string | undefined;
  systemPromptFile?: string | undefined;
}

/** Puts each `systemPromptFile`'s text in its place, as the `systemPrompt` that the library takes. */
export function readPromptFiles(folder: string, config: ConfigFile): Fault[] {
  function read(owner: Prompted, at: Path): Fault[] {
    const file = owner.systemPromptFile;
    if (file === undefined) return [];
    const path = [...at, "systemPromptFile"];
    if (owner.systemPrompt)
      return [{ path, message: "systemPrompt is set too. Move its text into the file." }];
    try {
      owner.systemPrompt = readText(pathFrom(folder, file)).replace(/\r\n?/g, "\n").trim();
      delete owner.systemPromptFile;
      return [];
    } catch (error) {
      return [{ path, message: describeError(error) }];
    }
  }
  return [
    ...read(config, []),
    ...PLATFORMS.flatMap((platform) =>
      (config[platform]?.chats ?? []).flatMap((chat, at) => read(chat, [platform, "chats", at])),
    ),
  ];
}
