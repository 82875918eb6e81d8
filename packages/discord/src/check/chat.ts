import type { ChatSettings } from "@turnkeeper/core/adapter";
import {
  type ChannelGroup,
  type Directory,
  listingMistake,
  THREAD_TYPES,
} from "../api/directory.js";
import {
  channelSchema,
  memberSchema,
  type RawChannel,
  rolesSchema,
  userSchema,
} from "../api/payloads.js";
import type { Api } from "../api/rest.js";
import { allowedIds } from "../options.js";
import { labelOf, type Membership, neededIn, permissionsIn } from "./permissions.js";

/** Checks one entry of the list. It resolves to what it found, or rejects with the remedy. */
export function createChatCheck(
  api: Api,
  directory: Directory,
  chats: readonly ChatSettings[],
): (chat: ChatSettings) => Promise<string> {
  const memberships = new Map<string, Membership>();
  const isListed = (id: string | null | undefined): boolean => chats.some((chat) => chat.id === id);

  async function membershipOf(guild: string): Promise<Membership> {
    const known = memberships.get(guild);
    if (known) return known;
    const { id: bot } = await api.call("GET /users/@me", userSchema);
    const member = await api.call(`GET /guilds/${guild}/members/${bot}`, memberSchema);
    const all = await api.call(`GET /guilds/${guild}/roles`, rolesSchema);
    const roles = all.filter(({ id }) => id === guild || member.roles.includes(id));
    memberships.set(guild, { bot, guild, roles });
    return { bot, guild, roles };
  }

  /** The remedy for what the bot lacks in a channel, if anything. A thread has its parent's rules. */
  function remediesFor(
    channel: RawChannel,
    rules: RawChannel,
    chat: ChatSettings,
    member: Membership,
  ): string[] {
    const may = permissionsIn(rules, member);
    const missing = neededIn(channel, chat).filter((name) => !may.has(name));
    return missing.length > 0
      ? [`Give the bot ${missing.map(labelOf).join(", ")} in #${rules.name}.`]
      : [];
  }

  async function checkChannel(
    channel: RawChannel,
    chat: ChatSettings,
    member: Membership,
  ): Promise<string> {
    const rules = THREAD_TYPES.includes(channel.type)
      ? await api.call(`GET /channels/${channel.parent_id}`, channelSchema)
      : channel;
    const [remedy] = remediesFor(channel, rules, chat, member);
    if (remedy) throw new Error(remedy);
    return `The bot can see #${channel.name}, and has the permissions that it needs there.`;
  }

  function checkGroup({ channels }: ChannelGroup, chat: ChatSettings, member: Membership): string {
    if (chat.schedule?.length) {
      throw new Error(
        "A server or a category cannot have a schedule. Give it to a channel's own entry.",
      );
    }
    // Most servers have channels that are closed to the bot, or that nobody writes in.
    const open = channels.filter((channel) =>
      permissionsIn(channel, member).has(["ViewChannel", "SendMessages"]),
    );
    if (open.length === 0) {
      throw new Error(
        "The bot can write in no channel there. Give it View Channel and Send Messages.",
      );
    }
    const remedies = open
      .filter(
        ({ id, parent_id }) => !isListed(id) && (parent_id === chat.id || !isListed(parent_id)),
      )
      .flatMap((channel) => remediesFor(channel, channel, chat, member));
    if (remedies.length > 0) throw new Error(remedies.join(" "));
    return `The bot can see and write in ${open.length} of the ${channels.length} channels there.`;
  }

  /** Discord takes a mention of a role that the bot may not ping, and then notifies nobody. */
  async function checkHandover({ handover }: ChatSettings, member: Membership): Promise<void> {
    if (!handover || permissionsIn({}, member).has("MentionEveryone")) return;
    const roles = await api.call(`GET /guilds/${member.guild}/roles`, rolesSchema);
    const closed = roles.find(
      ({ id, mentionable }) => handover.includes(id) && mentionable === false,
    );
    if (!closed) return;
    throw new Error(
      `A handover would not notify @${closed.name}. In that role's settings, allow anyone to mention it, or give the bot's role Mention @everyone, @here and All Roles.`,
    );
  }

  return async (chat) => {
    const found = await directory.lookUp(chat.id);
    const mistake = "channels" in found ? undefined : listingMistake(chat.id, found);
    if (mistake) throw new Error(mistake);
    const guild = "channels" in found ? found.guild : found.guild_id;
    if (!guild) return "The bot can open a direct chat with this person.";
    if (allowedIds(chat).includes(guild)) {
      throw new Error(
        `${guild} is the server's id, which matches nobody in allowFrom, approvers or handover. Name a role or a person, or set allowFrom to "everyone".`,
      );
    }
    const member = await membershipOf(guild);
    await checkHandover(chat, member);
    return "channels" in found
      ? checkGroup(found, chat, member)
      : checkChannel(found, chat, member);
  };
}
