import * as z from "zod";
import { senderSchema } from "../../chat/message.js";
import { entry, type Folds } from "../feature.js";
import type { State } from "../machine.js";
import { storedFileSchema } from "../outbox/entries.js";

const scheduleShape = {
  id: z.string(),
  kind: z.enum(["post", "prompt"]),
  text: z.string(),
  files: z.array(storedFileSchema).optional(),
  /** Its next occurrence. Without a `cron` that is the only one. */
  dueAt: z.number(),
  cron: z.string().optional(),
  /** Whose turn set it, and which. Nobody's: the application did, or the chat's settings. */
  by: z.array(senderSchema),
  turn: z.number().optional(),
  inSettings: z.boolean().optional(),
};

export const entries = [
  entry("scheduled", scheduleShape),
  entry("unscheduled", { id: z.string() }),
  /** It is appended together with the post or the prompt, so an occurrence happens once. */
  entry("schedule-fired", { id: z.string(), nextAt: z.number().optional() }),
  /** It only wakes the conversation, which then reads its settings. */
  entry("settings-changed", {}),
];

const scheduleSchema = z.object({
  ...scheduleShape,
  seq: z.number(),
  firedSeq: z.number().optional(),
});
export type Schedule = z.infer<typeof scheduleSchema>;

export const stateSchema = z.array(scheduleSchema);
export const initial = (): Schedule[] => [];

export const keeps = ({ schedules }: State): (number | undefined)[] =>
  schedules.flatMap(({ seq, firedSeq }) => [seq, firedSeq]);

export const fold: Folds = {
  scheduled: ({ schedules }, { type: _, at: __, ...schedule }) => ({
    schedules: [...schedules, schedule],
  }),
  unscheduled: ({ schedules }, { id }) => ({ schedules: schedules.filter((it) => it.id !== id) }),
  "schedule-fired": ({ schedules }, { id, nextAt, seq }) => ({
    schedules: schedules.flatMap((it) => {
      if (it.id !== id) return [it];
      return nextAt === undefined ? [] : [{ ...it, dueAt: nextAt, firedSeq: seq }];
    }),
  }),
  erased: ({ schedules }, { person }) => ({
    schedules: schedules.filter(({ by }) => by.every(({ id }) => id !== person)),
  }),
};
