// Only the author of a live message comes with roles. Everybody else's cost a request, which is
// made only in a server that has a role on one of the access lists.
import type { InboundMessage, Place } from "@turnkeeper/core/adapter";
import type { ChannelRef } from "../api/directory.js";
import { unlessDenied } from "../api/failures.js";
import type { Message } from "../api/message.js";
import { memberSchema } from "../api/payloads.js";
import { personInCommand } from "../commands/argument.js";
import { allowedIds } from "../options.js";
import type { Context } from "./context.js";
import { rolesOfServer } from "./names.js";

/** Gives a person's nickname and roles in a server as they are today, if roles matter there. */
type MemberLookup = (guild: string, person: string) => Promise<Message["member"]>;

/** The lookup remembers its answers, so do not keep it for long. */
export function createMemberLookup(context: Context, place: Place): MemberLookup {
  const { api, access, signal } = context;
  const members = new Map<string, Message["member"]>();
  const rolesMatter = new Map<string, boolean>();

  async function hasListedRole(guild: string): Promise<boolean> {
    const { admins, blocked } = access.lists;
    const listed = [...admins, ...blocked, ...allowedIds(access.settings(place))];
    if (listed.length === 0) return false;
    const roles = await rolesOfServer(context, guild);
    return listed.some((id) => roles.has(id));
  }

  return async (guild, person) => {
    if (!rolesMatter.has(guild)) rolesMatter.set(guild, await hasListedRole(guild));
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
