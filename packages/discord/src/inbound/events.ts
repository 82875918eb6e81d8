// Reads the gateway's events as Discord sends them. They have the same shape as history, and they
// arrive whatever the client's caches and partials are.
import { GatewayDispatchEvents as Dispatch, Events } from "discord.js";
import * as z from "zod";
import { guildRef } from "../api/directory.js";
import { deletionSchema, messageSchema } from "../api/message.js";
import { channelSchema, guildSchema, idSchema, interactionSchema } from "../api/payloads.js";
import { handleInteraction } from "../commands/interactions.js";
import { createRegistry } from "../commands/registry.js";
import { explainClose } from "../gateway/intents.js";
import { backfill } from "./backfill.js";
import { takeChannelChange, takeChannelDeletion, takeDeletion } from "./changes.js";
import type { Session } from "./context.js";
import { createIntake } from "./intake.js";

const readySchema = z.object({ application: idSchema });

/**
 * Handles the client's events until the session ends. For a client that is ready already, give its
 * application's id, since no READY event will tell it.
 */
export function receiveEvents(session: Session, readyApplication?: string): void {
  const { client, api, access, report, health, signal } = session;
  if (signal.aborted) return;
  const intake = createIntake(session);
  const registry = createRegistry(session);
  let isStarted = false;
  let backfilling: AbortController | undefined;

  function fail(error: unknown): void {
    const message = `A Discord event could not be handled. ${api.describe(error)}`;
    report({ level: "error", event: "discord-event-failed", message });
  }

  function catchUp(): void {
    intake.markGap();
    backfilling?.abort();
    backfilling = new AbortController();
    backfill({ ...session, signal: backfilling.signal }, intake).catch(fail);
  }

  function onReady(application: string): void {
    if (!isStarted) registry.register(application).catch(fail);
    isStarted = true;
    catchUp();
  }

  function on(event: Dispatch, handle: (data: unknown, shard: number) => unknown): void {
    async function listener(data: unknown, shard: number): Promise<void> {
      try {
        await handle(data, shard);
      } catch (error) {
        fail(error);
      }
    }
    client.ws.on(event, listener);
    signal.addEventListener("abort", () => client.ws.off(event, listener));
  }

  on(Dispatch.Ready, (data, shard) => {
    health(`shard ${shard}`, undefined);
    onReady(readySchema.parse(data).application.id);
  });
  // After a resume, Discord has replayed all that the client missed.
  on(Dispatch.Resumed, (_, shard) => health(`shard ${shard}`, undefined));
  // A server sends nothing until it is available, which is also how its outage ends.
  on(Dispatch.GuildCreate, (data) => {
    const { id, channels, threads } = guildSchema.parse(data);
    const places = [...channels, ...threads].map((channel) => guildRef(channel, id).place);
    if ([{ chat: id }, ...places].some(access.settings)) catchUp();
  });
  for (const event of [Dispatch.ChannelCreate, Dispatch.ChannelUpdate]) {
    on(event, (data) => takeChannelChange(session, channelSchema.parse(data)));
  }
  for (const event of [Dispatch.ChannelDelete, Dispatch.ThreadDelete]) {
    on(event, (data) => takeChannelDeletion(session, channelSchema.parse(data)));
  }
  on(Dispatch.MessageCreate, (data) => intake.created(messageSchema.parse(data)));
  on(Dispatch.MessageUpdate, (data) => intake.updated(messageSchema.parse(data)));
  for (const event of [Dispatch.MessageDelete, Dispatch.MessageDeleteBulk]) {
    on(event, (data) => takeDeletion(session, deletionSchema.parse(data)));
  }
  on(Dispatch.InteractionCreate, (data) => {
    const { data: interaction } = interactionSchema.safeParse(data);
    return interaction && handleInteraction(session, { intake, registry }, interaction);
  });

  const onLost = (shard: number): void =>
    health(`shard ${shard}`, "The connection to Discord's gateway is lost.");
  const onClosed = ({ code }: { code: number }, shard: number): void => {
    const message = explainClose(code);
    report({ level: "error", event: "discord-gateway-closed", message, detail: { code } });
    health(`shard ${shard}`, message);
  };

  access.events.addEventListener("change", () => isStarted && catchUp(), { signal });
  client.on(Events.ShardReconnecting, onLost).on(Events.ShardDisconnect, onClosed);
  signal.addEventListener("abort", () => {
    backfilling?.abort();
    client.off(Events.ShardReconnecting, onLost).off(Events.ShardDisconnect, onClosed);
  });
  if (readyApplication !== undefined) onReady(readyApplication);
}
