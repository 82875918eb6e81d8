import * as z from "zod";
import type { SettingsOf } from "../kernel/settings.js";

export const settings = {
  /** The folder of Markdown and text files that the model's `search` tool reads. */
  knowledge: z.string().trim().min(1).optional(),
};

export type KnowledgeSettings = SettingsOf<typeof settings>;
