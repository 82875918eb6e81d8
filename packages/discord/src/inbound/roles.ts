// Only the author of a live message comes with roles. Everybody else's cost a request, which is
// made only in a server that has a role on one of the access lists.
import type { InboundMessage, Place } from "@turnkeeper/core/adapter";
import { RESTJSONErrorCodes } from "discord.js";
import type { ChannelRef } from "../api/directory.js";
import { hasCode, unlessDenied } from "../api/failures.js";
import type { Message } from "../api/message.js";
import { memberSchema } from "../api/payloads.js";
import { personInCommand } from "../commands/argument.js";
import { allowedIds } from "../options.js";
import { type Context, waitForDiscord } from "./context.js";
import { rolesOfServer } from "./names.js";

/** Gives a person's nickname and roles in a server as they are today, if roles matter there. */
type MemberLookup = (guild: string, person: string) => Promise<Message["member"]>;

async function hasListedRole(context: Context, place: Place, guild: string): Promise<boolean> {
  const { admins, blocked } = context.access.lists;
  const listed = [...admins, ...blocked, ...allowedIds(context.access.settings(place))];
  if (listed.length === 0) return false;
  const roles = await rolesOfServer(context, guild);
  return listed.some((id) => roles.has(id));
}

/** The lookup remembers its answers, so do not keep it for long. */
export function createMemberLookup(context: Context, place: Place): MemberLookup {
  const { api, signal } = context;
  const members = new Map<string, Message["member"]>();
  const rolesMatter = new Map<string, boolean>();

  return async (guild, person) => {
    if (!rolesMatter.has(guild)) rolesMatter.set(guild, await hasListedRole(context, place, guild));
    const request = `GET /guilds/${guild}/members/${person}`;
    if (rolesMatter.get(guild) && !members.has(request)) {
      // Discord denies the request for somebody who has left the server, and who so has no roles.
      members.set(request, await unlessDenied(api.call(request, memberSchema, { signal })));
    }
    return members.get(request);
  };
}

/** Adds the roles that a message from history lacks. */
export async function withAuthorsRoles(
  members: MemberLookup,
  guild: string | undefined,
  message: Message,
): Promise<Message> {
  if (guild === undefined || message.member || message.webhook_id) return message;
  return { ...message, member: await members(guild, message.author.id) };
}

/** Adds the roles of the person whom a message quotes, and of the one whom its command names. */
export async function withRolesOfOthers(
  context: Context,
  { guild, place }: ChannelRef,
  message: InboundMessage,
  members: MemberLookup = createMemberLookup(context, place),
): Promise<InboundMessage> {
  const here = guild === undefined ? [] : [guild];
  const rolesOf: Record<string, string[]> = {};

  async function add(person: string | undefined, guilds: Iterable<string>): Promise<void> {
    if (person === undefined || person === context.bot.id) return;
    const roles: string[] = [];
    for (const id of guilds) roles.push(...((await members(id, person))?.roles ?? []));
    if (roles.length > 0) rolesOf[person] = roles;
  }

  await add(message.quote?.sender, here);
  // `/block` holds in every chat, so a role in any of the bot's servers can spare its target.
  const everywhere = new Set([...here, ...context.client.guilds.cache.keys()]);
  await add(personInCommand(message), everywhere);
  return Object.keys(rolesOf).length > 0 ? { ...message, rolesOf } : message;
}

/** Implements `Channel.rolesOf`. */
export function presentRoles(
  context: Context,
  place: Place,
  person: string,
): Promise<string[] | undefined> {
  const { api, directory, signal } = context;

  async function attempt(): Promise<string[] | undefined> {
    // A direct chat has its person's id, and no roles.
    if (place.chat === person) return undefined;
    const guild = (await directory.channel(place.chat, signal)).guild_id;
    if (!guild || !(await hasListedRole(context, place, guild))) return undefined;
    const request = `GET /guilds/${guild}/members/${person}`;
    try {
      return (await api.call(request, memberSchema, { signal })).roles;
    } catch (error) {
      if (hasCode(error, RESTJSONErrorCodes.UnknownMember, RESTJSONErrorCodes.UnknownUser))
        return [];
      throw error;
    }
  }

  const waiting = `Work in Discord chat ${place.chat} waits for a member's roles.`;
  return waitForDiscord(context, waiting, attempt);
}
