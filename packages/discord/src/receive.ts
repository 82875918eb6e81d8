import { setMaxListeners } from "node:events";
import { GatewayDispatchEvents as Dispatch, Events } from "discord.js";
import * as z from "zod";
import { createCommands } from "./commands.js";
import { createCursors } from "./cursors.js";
import { createIntake } from "./intake.js";
import { handleInteraction } from "./interactions.js";
import type { Deafness, Link } from "./link.js";
import { deletionSchema, messageSchema } from "./message.js";
import { channelSchema, guildSchema, idSchema, interactionSchema } from "./payloads.js";
import { explainClose } from "./remedies.js";
import { guildRoom } from "./rooms.js";
import { sweep } from "./sweep.js";

const packetSchema = z.object({ t: z.string(), d: z.unknown() });
const readySchema = z.object({ application: idSchema });

/**
 * Receives from the client's gateway until `signal` aborts. It reads the raw packets, which have
 * the shape of history, and come whatever the client's caches and partials are.
 */
export function receive(link: Link, deaf: Deafness, signal: AbortSignal): void {
  if (signal.aborted) return;
  // Every room that is catching up waits on it.
  setMaxListeners(0, signal);
  const { client, api, listing, report } = link;
  const cursors = createCursors(link, signal);
  const intake = createIntake(link, cursors, deaf, signal);
  const commands = createCommands(link, signal);
  let hasBegun = false;
  let sweeping: AbortController | undefined;

  function fail(error: unknown): void {
    const message = `A Discord event could not be handled. ${api.describe(error)}`;
    report({ level: "error", event: "discord-event-failed", message });
  }

  function catchUp(): void {
    intake.gap();
    sweeping?.abort();
    sweeping = new AbortController();
    sweep(link, { intake, cursors }, deaf, sweeping.signal).catch(fail);
  }

  function begin(application: string | undefined): void {
    if (application !== undefined && !hasBegun) commands.register(application).catch(fail);
    hasBegun = true;
    catchUp();
  }

  async function handle(packet: unknown, shard: number): Promise<void> {
    const { t: type, d: data } = packetSchema.parse(packet);
    switch (type) {
      case Dispatch.Ready:
        deaf(`shard ${shard}`, undefined);
        return begin(readySchema.parse(data).application.id);
      case Dispatch.Resumed:
        deaf(`shard ${shard}`, undefined);
        // A resumed session has replayed what it missed, unless it is older than we are.
        return hasBegun ? undefined : begin(client.application?.id);
      case Dispatch.GuildCreate: {
        // A server sends nothing until it is available, which is also how its outage ends.
        const { id, channels, threads } = guildSchema.parse(data);
        const rooms = [...channels, ...threads].map((channel) => guildRoom(channel, id));
        const places = [{ chat: id }, ...rooms.map(({ place }) => place)];
        if (places.some(listing.settings)) catchUp();
        return;
      }
      case Dispatch.ChannelCreate:
      case Dispatch.ChannelUpdate: {
        const channel = channelSchema.parse(data);
        return channel.guild_id ? intake.changed(channel, channel.guild_id) : undefined;
      }
      case Dispatch.MessageCreate:
        return intake.created(messageSchema.parse(data));
      case Dispatch.MessageUpdate:
        return intake.updated(messageSchema.parse(data));
      case Dispatch.MessageDelete:
      case Dispatch.MessageDeleteBulk:
        return intake.deleted(deletionSchema.parse(data));
      case Dispatch.InteractionCreate: {
        const { data: interaction } = interactionSchema.safeParse(data);
        return interaction && handleInteraction(link, { intake, commands }, interaction);
      }
    }
  }

  const onPacket = (packet: unknown, shard: number): void => void handle(packet, shard).catch(fail);
  const onLost = (shard: number): void =>
    deaf(`shard ${shard}`, "The connection to Discord's gateway is lost.");
  const onClosed = ({ code }: { code: number }, shard: number): void => {
    const message = explainClose(code);
    report({ level: "error", event: "discord-gateway-closed", message, detail: { code } });
    deaf(`shard ${shard}`, message);
  };

  listing.events.addEventListener("change", () => hasBegun && catchUp(), { signal });
  client.on(Events.Raw, onPacket);
  client.on(Events.ShardReconnecting, onLost).on(Events.ShardDisconnect, onClosed);
  signal.addEventListener("abort", () => {
    sweeping?.abort();
    client.off(Events.Raw, onPacket);
    client.off(Events.ShardReconnecting, onLost).off(Events.ShardDisconnect, onClosed);
  });
  if (client.isReady()) begin(client.application.id);
}
