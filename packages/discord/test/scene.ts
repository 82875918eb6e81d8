import type { Channel, Delivery, InboundMessage, Place, SendOutcome } from "@turnkeeper/core";
import { type DiscordStandIn, type DiscordStandInOptions, startDiscord } from "@turnkeeper/testkit";
import { createRecordingInbox } from "@turnkeeper/testkit/contracts";
import { Client, type ClientOptions } from "discord.js";
import { onTestFinished } from "vitest";
import { type DiscordOptions, discord } from "../src/index.js";

export function newClient(chat: DiscordStandIn, options: Partial<ClientOptions> = {}): Client {
  return new Client({
    intents: ["Guilds", "GuildMessages", "DirectMessages", "MessageContent"],
    rest: { api: chat.apiRoot },
    // The stock throttler leaves five seconds between two sessions.
    ws: { buildIdentifyThrottler: () => ({ waitForIdentify: async () => undefined }) },
    ...options,
  });
}

/** A stand-in with one listed channel and one listed person, and no bot running yet. */
export async function setScene(options?: DiscordStandInOptions) {
  const chat = await startDiscord(options);
  const seen = createRecordingInbox();
  const [ada, group] = [chat.person("Ada"), chat.group()];
  const ends: (() => Promise<void>)[] = [];
  onTestFinished(async () => {
    for (const end of ends) await end();
    await chat.close();
  });

  function create(given: Partial<DiscordOptions> = {}, client: Client = newClient(chat)) {
    const channel = discord(client, { token: chat.token, chats: [group.chat, ada.id], ...given });
    ends.push(channel.stop, () => client.destroy());
    return channel;
  }

  async function start(given?: Partial<DiscordOptions>, client?: Client) {
    const channel = create(given, client);
    await channel.listen(seen.connect, seen.report);
    return channel;
  }

  return {
    chat,
    seen,
    ada,
    group,
    direct: { chat: ada.id },
    create,
    start,
    /** Starts a second machine, which shares the notes and never leads. */
    async follow(given?: Partial<DiscordOptions>) {
      const channel = create(given);
      await channel.listen(async () => ({ ...seen.inbox, lead: async () => {} }), seen.report);
      return channel;
    },
    say: (text: string, place = group): string => chat.say(place, { from: ada, text }),
    heard: (id: string) => seen.until(() => seen.received.find(({ message }) => message.id === id)),
    send: (
      channel: Channel,
      text: string,
      delivery: Partial<Delivery> = {},
    ): Promise<SendOutcome> =>
      channel.send({ place: group, part: { text }, key: text, ...delivery }),
    posted: (): string[] => chat.posts().map(({ text }) => text),
  };
}

/** A scene whose inbox takes edits and deletions, and keeps them in one list with the messages. */
export async function setChangingScene() {
  const scene = await setScene();
  const { inbox } = scene.seen;
  const events: {
    type: string;
    place: Place;
    message?: InboundMessage;
    ids?: readonly string[];
    at?: number;
  }[] = [];
  // Setting a note wakes `until`.
  const record = (event: (typeof events)[number]) =>
    inbox.notes.set("events", String(events.push(event)));
  const { receive } = inbox;
  inbox.receive = (place, message) =>
    receive(place, message).then(() => record({ type: "received", place, message }));
  inbox.edited = (place, message, at) => record({ type: "edited", place, message, at });
  const deletedIds = new Set<string>();
  inbox.deleted = (place, ids) => {
    for (const id of ids) deletedIds.add(`${place.thread} ${id}`);
    return record({ type: "deleted", place, ids });
  };
  inbox.recent = async (place, limit) =>
    scene.seen.received
      .filter((one) => one.place.chat === place.chat && one.place.thread === place.thread)
      .map(({ message }) => ({ id: message.id }))
      .filter(({ id }) => !deletedIds.has(`${place.thread} ${id}`))
      .reverse()
      .slice(0, limit);
  const eventCount = (count: number) => scene.seen.until(() => events.length >= count);
  return { ...scene, events, eventCount };
}

/** A promise that the test settles. */
export function gate(): { opened: Promise<undefined>; open(): void } {
  let open = (): void => undefined;
  const opened = new Promise<undefined>((resolve) => {
    open = () => resolve(undefined);
  });
  return { opened, open };
}
