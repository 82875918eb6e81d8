// Each feature declares its own options, limits and notices. `policy.ts` joins them into one schema.

import * as z from "zod";

export const count = z.int().positive();
export const seconds = z.number().positive();

/** The values of a feature's `settings`, with the defaults filled in. */
export type SettingsOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;
export type LimitsOf<Shape extends z.ZodRawShape> = { limits: SettingsOf<Shape> };
export type NoticesOf<Texts> = { notices: Record<keyof Texts, string> };

/** What every feature may know of a chat. The lists hold the ids of people and of roles. */
export interface ChatPolicy {
  /** The zone in which the chat is told times: that of `/timezone`, or else `configuredTimeZone`. */
  timeZone: string;
  configuredTimeZone: string;
  /** All chats share a day's budget, so its day is the bot's, and no chat can move it. */
  botTimeZone: string;
  admins: readonly string[];
  blocked: readonly string[];
  /** Who may answer this chat's approvals, besides the admins. */
  approvers: readonly string[];
  /** Who may start a turn, besides the admins. */
  allowFrom: "everyone" | readonly string[];
  /** Every message counts as addressed to the bot. */
  alwaysOn: boolean;
  /** The sign that people type before a command: `/`, unless the platform keeps that for itself. */
  commandPrefix: string;
  /** The runner's profile, and whether that profile works in a folder of the operator's. */
  profile?: string | undefined;
  hasWorkspace: boolean;
  /** The model that the operator chose for this chat. */
  model?: string | undefined;
  /** The channel's `chats` option lists this chat, so `/disallow` cannot unlist it. */
  inConfig?: boolean;
  /** Whether the model reads the messages of people who may not start a turn. */
  hearsBystanders: boolean;
  /** Rights that were granted in the chat up to this time came from a backup, and do not hold yet. */
  unconfirmedUpTo?: number | undefined;
  /** Rules and modes that were granted up to this time came from a backup, and never hold again. */
  withdrawnUpTo?: number | undefined;
}

/** Fills a notice's `{name}` placeholders. One that has no value stays as the operator wrote it. */
export function fill(notice: string, values: Readonly<Record<string, string>>): string {
  return notice.replace(/\{(\w+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : whole,
  );
}
