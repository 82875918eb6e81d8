import { BoundedMap } from "@turnkeeper/channel-kit";
import { isPermanent, type Place } from "@turnkeeper/core/adapter";
import type * as z from "zod";
import type { Api } from "./client.js";
import type { Location } from "./history.js";
import { isDirectChannel, isPerson } from "./ids.js";
import { channelSchema, userSchema } from "./payloads.js";

/** Looks up ids, and remembers what it finds. Turnkeeper names a direct chat by its person. */
export interface Directory {
  locate(place: Place, signal?: AbortSignal): Promise<Location>;
  /** The chat of one of Slack's channels. Give the `person` who acted there, to save a request. */
  chatOf(channel: string, person: string | undefined, signal: AbortSignal): Promise<string>;
  /** The name of a person or a channel, or `undefined` if Slack does not tell it just now. */
  nameOf(id: string, signal: AbortSignal): Promise<string | undefined>;
  /** People and channels get new names, so the names are looked up again now and then. */
  forgetNames(): void;
}

export const personsName = ({ user }: z.infer<typeof userSchema>): string | undefined =>
  user.profile?.display_name || user.profile?.real_name || user.name;

export function createDirectory(api: Api): Directory {
  const channelOfPerson = new BoundedMap<string>();
  const names = new BoundedMap<string | undefined>();

  const lookUpName = async (id: string, signal: AbortSignal): Promise<string | undefined> =>
    isPerson(id)
      ? personsName(await api.call("users.info", { user: id }, userSchema, signal))
      : (await api.call("conversations.info", { channel: id }, channelSchema, signal)).channel.name;

  return {
    async locate({ chat, thread }: Place, signal?: AbortSignal): Promise<Location> {
      if (!isPerson(chat)) return { channel: chat, thread };
      const channel =
        channelOfPerson.get(chat) ??
        (await api.call("conversations.open", { users: chat }, channelSchema, signal)).channel.id;
      channelOfPerson.set(chat, channel);
      return { channel, thread };
    },
    async chatOf(
      channel: string,
      person: string | undefined,
      signal: AbortSignal,
    ): Promise<string> {
      if (!isDirectChannel(channel)) return channel;
      const [known] = [...channelOfPerson].find(([, other]) => other === channel) ?? [];
      const chat =
        known ??
        person ??
        (await api.call("conversations.info", { channel }, channelSchema, signal)).channel.user;
      if (chat !== undefined) channelOfPerson.set(chat, channel);
      return chat ?? channel;
    },
    async nameOf(id: string, signal: AbortSignal): Promise<string | undefined> {
      try {
        if (!names.has(id)) names.set(id, await lookUpName(id, signal));
      } catch (error) {
        // A name is not worth holding up a message for. A refusal is not asked about again.
        if (isPermanent(error)) names.set(id, undefined);
      }
      return names.get(id);
    },
    forgetNames: () => names.clear(),
  };
}
