import * as z from "zod";
import type { Place } from "../chat/address.js";
import {
  type ChatSettings,
  deliveryModeSchema,
  idSchema,
  unaddressedSchema,
} from "../chat/settings.js";
import { isTimeZone } from "../time.js";
import type { NoticeName } from "./machine.js";
import { NOTICES } from "./tables.js";

const count = z.int().positive();
const seconds = z.number().positive();
const wording = z.string().trim().min(1).optional();
const noticeShape = Object.fromEntries(
  Object.keys(NOTICES).map((name) => [name, wording]),
) as Record<NoticeName, typeof wording>;

/** The operator's choices. `docs/configuration.md` describes each. */
export const policySchema = z.strictObject({
  systemPrompt: z.string().default(""),
  delivery: deliveryModeSchema.default("automatic"),
  unaddressed: unaddressedSchema.default("context"),
  timeZone: z
    .string()
    .refine(isTimeZone, { error: 'Expected an IANA time zone, such as "Europe/Oslo".' })
    .optional(),
  preview: z.boolean().default(false),
  progress: z.boolean().default(true),
  facts: z.boolean().default(true),
  schedules: z.boolean().default(true),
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
  retentionDays: z.number().positive().optional(),
  /** Of each chat that names no other, such as one that was listed by pairing. */
  profile: z.string().trim().min(1).optional(),
  models: z.array(z.string()).min(1).optional(),
  session: z
    .strictObject({
      idleMinutes: z.number().positive().optional(),
      dailyAt: z
        .string()
        .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, { error: 'Expected a 24-hour time, such as "04:00".' })
        .optional(),
      recapChars: count.default(40_000),
      withholdOnAccountChange: z.boolean().default(false),
    })
    .prefault({}),
  replies: z
    .strictObject({
      postPlainText: z.boolean().default(true),
      whenUnknown: z.enum(["resend", "skip"]).default("resend"),
      retryHours: z.number().positive().default(24),
    })
    .prefault({}),
  limits: z
    .strictObject({
      turnsPerMinute: count.default(60),
      attempts: count.default(5),
      attachmentBytes: count.default(10_000_000),
      parts: count.default(20),
      partsBeforeFile: count.default(6),
      schedules: count.default(100),
      scheduleMinutes: count.default(5),
      factChars: count.default(4000),
      usdPerDay: z.number().nonnegative().optional(),
      usdPerSenderPerDay: z.number().nonnegative().optional(),
      openQuestions: count.default(4),
      approvalSeconds: seconds.default(300),
      toolSeconds: seconds.default(60),
      callbackSeconds: seconds.default(10),
      hookSeconds: seconds.default(120),
      silenceSeconds: seconds.default(3600),
      waitSeconds: seconds.default(900),
    })
    .prefault({}),
  notices: z
    .strictObject(noticeShape)
    .refine(
      ({ approval }) =>
        approval === undefined || (approval.includes("{tool}") && approval.includes("{input}")),
      {
        path: ["approval"],
        error: "It must have {tool} and {input}, so that an admin sees what will run.",
      },
    )
    .prefault({}),
});

type Choices = z.output<typeof policySchema>;

export interface BotPolicy extends Choices {
  timeZone: string;
  notices: Record<NoticeName, string>;
}

export function botPolicy<Given extends Choices>(
  choices: Given,
  localZone: () => string,
): Given & BotPolicy {
  const reworded = Object.entries(choices.notices).filter(([, text]) => text !== undefined);
  const notices = { ...NOTICES, ...Object.fromEntries(reworded) };
  return {
    ...choices,
    notices,
    get timeZone(): string {
      return choices.timeZone ?? localZone();
    },
  };
}

/** What is known of a chat besides its settings. The lists have the ids of people and of roles. */
interface Surroundings {
  admins: readonly string[];
  blocked: readonly string[];
  hasWorkspace: boolean;
  /** The channel's own `chats` are known to list it, so `/disallow` cannot take it off. */
  inConfig?: boolean;
}

/** The choices in force in one chat. */
export interface Policy extends BotPolicy, Surroundings, Pick<ChatSettings, "model"> {
  alwaysOn: boolean;
  allowFrom: NonNullable<ChatSettings["allowFrom"]>;
  schedule: NonNullable<ChatSettings["schedule"]>;
}

export function policyFor(
  bot: BotPolicy,
  place: Place,
  chat: ChatSettings,
  surroundings: Surroundings,
): Policy {
  // New keys come before the spreads: after one, each takes V8 microseconds, at every step.
  return {
    model: chat.model,
    alwaysOn: chat.alwaysOn ?? false,
    allowFrom: chat.allowFrom ?? (surroundings.hasWorkspace ? [] : "everyone"),
    // Threads and channels inherit settings, but would each repeat a schedule.
    schedule: (chat.id === place.chat && place.thread === undefined && chat.schedule) || [],
    ...surroundings,
    ...bot,
    profile: chat.profile ?? bot.profile,
    systemPrompt: chat.systemPrompt ?? bot.systemPrompt,
    delivery: chat.delivery ?? bot.delivery,
    unaddressed: chat.unaddressed ?? bot.unaddressed,
    facts: chat.facts ?? bot.facts,
    schedules: chat.schedules ?? bot.schedules,
  };
}
