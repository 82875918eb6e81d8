import type { Channel, Delivery, InboundMessage, Place, SendOutcome } from "@turnkeeper/core";
import { onTestFinished } from "vitest";
import type { ChatStandIn, Person, Said } from "../chat.js";
import { createRecordingInbox, type RecordingInbox } from "./recording-inbox.js";

/** The optional parts of the port that the suite cannot detect from a channel's members. */
export const CAPABILITIES = ["silent", "ten-buttons", "quote-ids", "offers"] as const;
export type Capability = (typeof CAPABILITIES)[number];

export interface ChannelSetup<StandIn extends ChatStandIn = ChatStandIn> {
  /** Starts a new stand-in. The suite closes it. */
  start(): Promise<StandIn>;
  /** Makes a channel that receives by itself once `listen` is called. The suite stops it. */
  create(
    standIn: StandIn,
    options: {
      token: string;
      chats: (string | { id: string; alwaysOn: boolean })[];
      admins: string[];
    },
  ): Channel | Promise<Channel>;
  /**
   * How people reply on the platform. The default is `quotes`. With `threads`, a message cannot name
   * another, a question in a group is the root of its own thread, and only a thread shows typing.
   */
  replies?: "quotes" | "threads";
  /** Files, `remove` and `setAccess` are tested wherever the channel has them. */
  supports?: readonly Capability[];
}

/** A listening channel with one listed group and one listed person, for the length of a test. */
export interface Scene {
  chat: ChatStandIn;
  seen: RecordingInbox;
  channel: Channel;
  ada: Person;
  group: Place;
  direct: Place;
  /** Whether a message can name the one that it replies to. */
  hasQuotes: boolean;
  /** The conversation of the message with this id, which mentions the bot in a group. */
  placeOfQuestion(group: Place, id: string): Place;
  /** Makes a channel like the first, as after a restart, without starting it. */
  another(token?: string): Promise<Channel>;
  /** Starts another channel on the same inbox. */
  restart(): Promise<Channel>;
  /** Says something as Ada, and resolves to the message as the channel passed it on. */
  hear(place: Place, said: Partial<Said>): Promise<{ place: Place; message: InboundMessage }>;
  /** Sends a text of one part, by default to the group and under a new key. */
  send(text: string, delivery?: Partial<Delivery>, through?: Channel): Promise<SendOutcome>;
}

export async function openScene<StandIn extends ChatStandIn>(
  setup: ChannelSetup<StandIn>,
): Promise<Scene> {
  const chat = await setup.start();
  const seen = createRecordingInbox();
  const [ada, group] = [chat.person("Ada"), chat.group()];
  const channels: Channel[] = [];
  let keys = 0;
  onTestFinished(async () => {
    await Promise.all(channels.map((channel) => channel.stop()));
    await chat.close();
  });

  async function another(token: string = chat.token): Promise<Channel> {
    const chats = [group.chat, { id: ada.id, alwaysOn: true }];
    const channel = await setup.create(chat, { token, chats, admins: [ada.id] });
    channels.push(channel);
    return channel;
  }

  async function restart(): Promise<Channel> {
    const channel = await another();
    const connected = seen.bots.length;
    await channel.listen(seen.connect, seen.report);
    await seen.until(() => seen.bots.length > connected);
    await chat.until(() => chat.listening());
    return channel;
  }

  const channel = await restart();
  const hasQuotes = setup.replies !== "threads";
  return {
    chat,
    seen,
    channel,
    ada,
    group,
    direct: { chat: ada.id },
    hasQuotes,
    placeOfQuestion: (place, id) => (hasQuotes ? place : { ...place, thread: id }),
    another,
    restart,
    hear(place, said) {
      const known = seen.received.length;
      const id = chat.say(place, { from: ada, text: "hello", ...said });
      return seen.until(() => seen.received.slice(known).find(({ message }) => message.id === id));
    },
    send(text, delivery = {}, through = channel) {
      const [part, ...more] = through.render(text);
      if (!part || more.length > 0) throw new Error("This text must render as one part.");
      keys += 1;
      return through.send({ place: group, part, key: `key-${keys}`, ...delivery });
    },
  };
}
