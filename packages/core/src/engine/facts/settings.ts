import * as z from "zod";
import { idSchema } from "../../chat/settings.js";
import { count, type LimitsOf, type NoticesOf, type SettingsOf } from "../kernel/settings.js";

export const settings = {
  facts: z.boolean().default(true),
  /** For each person, their id on each platform. */
  people: z
    .record(z.string(), z.record(z.string(), idSchema))
    .refine(
      (people) => {
        const ids = Object.values(people).flatMap((it) => Object.entries(it).map(String));
        return new Set(ids).size === ids.length;
      },
      { error: "Two people have the same id. Give each id to one of them." },
    )
    .default({}),
};

export const limits = {
  factChars: count.default(4000),
};

export const notices = {
  facts: "{facts}\n\nTo remove one, send `/memory forget ID`.",
  noFacts: "I keep no facts for this chat.",
  factDropped: "Forgotten.",
};

export type FactSettings = SettingsOf<typeof settings> &
  LimitsOf<typeof limits> &
  NoticesOf<typeof notices>;
