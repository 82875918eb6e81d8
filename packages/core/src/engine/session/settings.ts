import * as z from "zod";
import { type ChatPolicy, count, type SettingsOf } from "../kernel/settings.js";

export const settings = {
  session: z
    .strictObject({
      idleMinutes: z.number().positive().optional(),
      dailyAt: z
        .string()
        .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, { error: 'Expected a 24-hour time, such as "04:00".' })
        .optional(),
      contextTokens: count.optional(),
      recapChars: count.default(40_000),
      recallChars: z.int().nonnegative().default(3000),
      withholdOnAccountChange: z.boolean().default(false),
    })
    .prefault({}),
};

export type SessionSettings = SettingsOf<typeof settings>;

const TALK_TOKENS = 12_000;
/** In a workspace, the files and results that a session has read are the work in hand. */
const WORKSPACE_TOKENS = 120_000;

/** The size past which a chat's session is compacted. */
export const contextLimit = ({ session, hasWorkspace }: SessionSettings & ChatPolicy): number =>
  session.contextTokens ?? (hasWorkspace ? WORKSPACE_TOKENS : TALK_TOKENS);
