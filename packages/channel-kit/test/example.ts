import {
  createAccess,
  createLifecycle,
  neverConnected,
  paced,
  readDownload,
  retry,
  storeMessage,
  trackHealth,
  withAccess,
} from "@turnkeeper/channel-kit";
import {
  type Channel,
  channelAccessSchema,
  type Delivery,
  describeError,
  type Inbox,
  parseOptions,
  type SendOutcome,
  splitText,
} from "@turnkeeper/core/adapter";
import * as z from "zod";

const eventSchema = z.object({
  id: z.string(),
  chat: z.string(),
  sender: z.object({ id: z.string(), name: z.string() }),
  text: z.string(),
  sentAt: z.number(),
  fromBot: z.boolean(),
});

export function board(url: string, options: z.input<typeof channelAccessSchema>): Channel {
  const lifecycle = createLifecycle("Board");
  const access = createAccess(parseOptions("board", channelAccessSchema, options), lifecycle);

  async function takeEvents(inbox: Inbox, signal: AbortSignal): Promise<void> {
    const after = (await inbox.notes.list("cursor")).get("cursor") ?? "0";
    const response = await fetch(`${url}/events?after=${after}`, { signal });
    for (const { chat, ...event } of eventSchema.array().parse(await response.json())) {
      const place = { chat };
      const facts = { direct: chat === event.sender.id, callsBot: /@bot\b/.test(event.text) };
      const isListed = access.settings(place) !== undefined;
      await storeMessage(inbox, { place, message: { ...event, ...facts }, isListed });
      // The cursor moves only after the message is stored, so a crash loses nothing.
      await inbox.notes.set("cursor", event.id);
    }
  }

  async function poll(inbox: Inbox, signal: AbortSignal): Promise<void> {
    const health = trackHealth(inbox, signal);
    const onFailure = (error: unknown): void => health("poll", describeError(error));
    while (!signal.aborted) {
      await retry(() => takeEvents(inbox, signal), { signal, onFailure });
      health("poll", undefined);
    }
  }

  async function send({ place, part, replace, signal }: Delivery): Promise<SendOutcome> {
    const body = JSON.stringify({ chat: place.chat, text: part.text, replace });
    try {
      const response = await fetch(`${url}/posts`, { method: "POST", body, signal });
      const [id, reason] = [await response.text(), `HTTP ${response.status}`];
      if (response.ok) return { outcome: "sent", id };
      if (response.status >= 500) return { outcome: "unknown", reason, serverError: true };
      return { outcome: response.status === 429 ? "later" : "refused", reason };
    } catch (error) {
      return { outcome: neverConnected(error) ? "later" : "unknown", reason: describeError(error) };
    }
  }

  const channel: Omit<Channel, "admins"> = {
    platform: "board",
    idempotent: false,
    settings: access.settings,
    listen: lifecycle.listen(async ({ connect, background, signal }) => {
      const inbox = await connect({ id: "1", handle: "bot" });
      // Of several machines, only the leader polls.
      background(inbox.lead((leading) => poll(inbox, leading), signal));
    }),
    stop: lifecycle.stop,
    render: (markdown) =>
      splitText(markdown, 2000)
        .map(({ start, end }) => ({ text: markdown.slice(start, end) }))
        .filter(({ text }) => text.trim() !== ""),
    send: paced(send, () => ({ posts: 30, perMs: 60_000, reserved: 10 })),
    async typing() {},
    download: async ({ ref }, maxBytes, signal) =>
      readDownload(await fetch(`${url}/files/${ref}`, { signal }), maxBytes),
  };
  return withAccess(access, channel);
}
