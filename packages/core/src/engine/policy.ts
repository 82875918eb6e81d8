// The operator's settings: every feature's options, limits and notices, joined into one schema.

import * as z from "zod";
import type { Place } from "../chat/address.js";
import type { ChatSettings } from "../chat/settings.js";
import { timeZoneSchema } from "../time.js";
import type { ChatPolicy } from "./kernel/settings.js";
import { FEATURES, type Features } from "./machine.js";

/** Turns a union of object types into one type that has the keys of them all. */
type Merged<Union> = (Union extends unknown ? (one: Union) => void : never) extends (
  all: infer All,
) => void
  ? { [Key in keyof All]: All[Key] }
  : never;

type Part = "settings" | "limits" | "notices";
type AllOf<P extends Part> = Merged<Extract<Features[keyof Features], Record<P, unknown>>[P]>;

function allOf<P extends Part>(part: P): AllOf<P> {
  const features: Partial<Record<Part | "entries" | "fold", object>>[] = Object.values(FEATURES);
  return Object.assign({}, ...features.map((feature) => feature[part]));
}

const NOTICES = allOf("notices");
const wording = z.string().trim().min(1);
const noticeShape = Object.fromEntries(
  Object.entries(NOTICES).map(([name, text]) => [name, wording.default(text)]),
) as Record<keyof typeof NOTICES, z.ZodDefault<typeof wording>>;

/** `docs/configuration.md` describes each key. */
export const policySchema = z.strictObject({
  ...allOf("settings"),
  timeZone: timeZoneSchema.optional(),
  limits: z.strictObject(allOf("limits")).prefault({}),
  notices: z
    .strictObject(noticeShape)
    .refine(({ approval }) => approval.includes("{tool}") && approval.includes("{input}"), {
      path: ["approval"],
      error: "It must have {tool} and {input}, so that an admin sees what will run.",
    })
    .prefault({}),
});

/** The settings of the whole bot. Without a `timeZone` option, the zone is the machine's. */
export type BotPolicy = z.output<typeof policySchema> & { timeZone: string };

export function botPolicy<Given extends z.output<typeof policySchema>>(
  given: Given,
  machineZone: () => string,
): Given & BotPolicy {
  return { ...given, timeZone: given.timeZone ?? machineZone() };
}

/** The settings in force in one chat. */
export type Policy = BotPolicy &
  ChatPolicy &
  Required<Pick<ChatSettings, "schedule">> &
  Pick<ChatSettings, "handover">;

/** A chat's own settings take the place of the bot's. `known` is what the worker knows of the chat. */
export function policyFor(
  bot: BotPolicy,
  place: Place,
  chat: ChatSettings,
  known: Pick<
    ChatPolicy,
    | "admins"
    | "blocked"
    | "commandPrefix"
    | "hasWorkspace"
    | "inConfig"
    | "unconfirmedUpTo"
    | "withdrawnUpTo"
  >,
): Policy {
  return {
    // This is called for every step. Were a spread first, V8 would make new hidden classes each time.
    botTimeZone: bot.timeZone,
    ...bot,
    ...known,
    timeZone: chat.timeZone ?? bot.timeZone,
    configuredTimeZone: chat.timeZone ?? bot.timeZone,
    model: chat.model,
    alwaysOn: chat.alwaysOn ?? false,
    allowFrom: chat.allowFrom ?? (known.hasWorkspace ? [] : "everyone"),
    // Threads and channels inherit their parent's settings, but must not each repeat its schedule.
    schedule: (chat.id === (place.thread ?? place.chat) && chat.schedule) || [],
    // An agent in a workspace runs commands, so a stranger's words must not steer it by default.
    hearsBystanders: !known.hasWorkspace || chat.unaddressed === "context",
    agent: chat.agent ?? bot.agent,
    profile: chat.profile ?? bot.profile,
    systemPrompt: chat.systemPrompt ?? bot.systemPrompt,
    delivery: chat.delivery ?? bot.delivery,
    unaddressed: chat.unaddressed ?? bot.unaddressed,
    notes: chat.notes ?? bot.notes,
    approvers: chat.approvers ?? [],
    handover: chat.handover?.length ? [...new Set(chat.handover)] : undefined,
    knowledge: (chat.knowledge ?? bot.knowledge) || undefined,
    frequentSchedules: chat.frequentSchedules ?? bot.frequentSchedules,
    facts: chat.facts ?? bot.facts,
    schedules: chat.schedules ?? bot.schedules,
  };
}
