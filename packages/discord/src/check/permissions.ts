import type { ChatSettings } from "@turnkeeper/core/adapter";
import { PermissionFlagsBits, PermissionsBitField, type PermissionsString } from "discord.js";
import { FORUM_TYPES, TEXT_TYPES, THREAD_TYPES } from "../api/directory.js";
import type { RawChannel, Role } from "../api/payloads.js";

/** The bot in one server. */
export interface Membership {
  bot: string;
  /** The server's id, which is also that of its role `@everyone`. */
  guild: string;
  /** The roles that the bot has, `@everyone` among them. */
  roles: readonly Role[];
}

/** Discord's rule: the roles add up, and then a channel's overwrites apply in three steps. */
export function permissionsIn(
  channel: Pick<RawChannel, "permission_overwrites">,
  { bot, guild, roles }: Membership,
): PermissionsBitField {
  const may = new PermissionsBitField(roles.map(({ permissions }) => BigInt(permissions)));
  if (may.has(PermissionFlagsBits.Administrator)) return may;
  const others = roles.map(({ id }) => id).filter((id) => id !== guild);
  for (const ids of [[guild], others, [bot]]) {
    const step = channel.permission_overwrites?.filter(({ id }) => ids.includes(id)) ?? [];
    may.remove(step.map(({ deny }) => BigInt(deny))).add(step.map(({ allow }) => BigInt(allow)));
  }
  return may;
}

export function neededIn(
  { type }: RawChannel,
  { threads, schedule }: ChatSettings,
): PermissionsString[] {
  const isText = TEXT_TYPES.includes(type);
  const onlyThreads = FORUM_TYPES.includes(type) || THREAD_TYPES.includes(type);
  const needs: [PermissionsString, boolean][] = [
    // In a forum, Send Messages is the permission to start a post.
    ["SendMessages", !onlyThreads || (FORUM_TYPES.includes(type) && !!schedule?.length)],
    ["SendMessagesInThreads", isText || onlyThreads],
    ["ReadMessageHistory", true],
    ["AttachFiles", true],
    ["CreatePublicThreads", isText && threads === true],
  ];
  return needs.flatMap(([name, isNeeded]) => (isNeeded ? [name] : []));
}

/** A permission's name as Discord's settings show it. */
export const labelOf = (permission: PermissionsString): string =>
  permission.replace(/\B[A-Z]/g, " $&").replace(" In ", " in ");
