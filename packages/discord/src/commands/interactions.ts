import { passPress, warn } from "@turnkeeper/channel-kit";
import type { Inbox, Sender } from "@turnkeeper/core/adapter";
import {
  InteractionResponseType,
  InteractionType,
  MessageFlags,
  RESTJSONErrorCodes,
} from "discord.js";
import { type ChannelRef, directRef, guildRef } from "../api/directory.js";
import { hasCode } from "../api/failures.js";
import type { Interaction } from "../api/payloads.js";
import { ignoredBody } from "../api/rest.js";
import { timeOf } from "../api/snowflake.js";
import type { Context } from "../inbound/context.js";
import type { Intake } from "../inbound/intake.js";
import { isListed } from "../inbound/listed.js";
import { senderOf } from "../inbound/translate.js";
import { PING_NOBODY } from "../outbound/ping.js";
import { withPersonAsId } from "./argument.js";
import type { Registry } from "./registry.js";

const NOT_LISTED = "This bot is not set up to answer here.";
const NOT_STORED = "The bot is restarting. Try again in a moment.";

const privately = (content?: string): object => ({
  content,
  flags: MessageFlags.Ephemeral,
  allowed_mentions: PING_NOBODY,
});

/** Handles our slash commands and buttons, and leaves every other interaction untouched. */
export async function handleInteraction(
  context: Context,
  { intake, registry }: { intake: Intake; registry: Registry },
  interaction: Interaction,
): Promise<void> {
  const { api, inbox, bot } = context;
  const { id, token, type, data, guild_id: guild, member } = interaction;
  const webhook = `/webhooks/${interaction.application_id}/${token}`;

  function onFailure(error: unknown): void {
    const message = `Could not respond to a Discord interaction. ${api.describe(error)}`;
    warn(context, "interaction-failed", message);
  }

  const call = (request: string, body?: object): Promise<unknown> =>
    api.call(request, ignoredBody, { body }).catch(onFailure);

  /** Resolves to `false` if it came too late. The person then saw a failure, so nothing may follow. */
  async function acknowledge(type: InteractionResponseType, data?: object): Promise<boolean> {
    try {
      const request = `POST /interactions/${id}/${token}/callback`;
      await api.call(request, ignoredBody, { body: { type, data } });
      return true;
    } catch (error) {
      onFailure(error);
      return !hasCode(error, RESTJSONErrorCodes.UnknownInteraction);
    }
  }

  /** A private placeholder holds the interaction, and the answer is an ordinary post. */
  async function runCommand(channel: ChannelRef, sender: Sender): Promise<void> {
    const defer = InteractionResponseType.DeferredChannelMessageWithSource;
    const isWanted = registry
      .owns(interaction)
      .then((ours) => ours && acknowledge(defer, privately()));
    const words = [`/${data.name}`, ...data.options.map(({ value }) => String(value))];
    const text = withPersonAsId(words.join(" "), bot.id);
    const direct = channel.guild === undefined;
    const message = {
      id,
      sender,
      text,
      direct,
      sentAt: timeOf(id),
      callsBot: true,
      fromBot: false,
    };
    const result = await intake.command(channel, message, isWanted);
    const content = result === "unlisted" ? NOT_LISTED : NOT_STORED;
    if (result === "stored") await call(`DELETE ${webhook}/messages/@original`);
    else if (await isWanted) await call(`PATCH ${webhook}/messages/@original`, { content });
  }

  async function verdictOn(
    channel: ChannelRef,
    sender: Sender,
    value: string,
  ): ReturnType<Inbox["press"]> {
    if (await isListed(context, channel)) {
      return passPress(context, inbox, { place: channel.place, by: sender, value });
    }
    inbox.unlisted(channel.place);
    return { accepted: false, text: NOT_LISTED };
  }

  async function press(channel: ChannelRef, sender: Sender, value: string): Promise<void> {
    if (!(await acknowledge(InteractionResponseType.DeferredMessageUpdate))) return;
    const { accepted, text } = await verdictOn(channel, sender, value).catch((error) => {
      onFailure(error);
      return { accepted: false, text: NOT_STORED };
    });
    if (accepted) await call(`PATCH ${webhook}/messages/@original`, { components: [] });
    if (text.trim() !== "") await call(`POST ${webhook}`, privately(text));
  }

  const user = member?.user ?? interaction.user;
  const isCommand = type === InteractionType.ApplicationCommand;
  const isPress = type === InteractionType.MessageComponent && data.custom_id?.startsWith("tk:");
  if (!user || !(isCommand || isPress)) return;
  const channel = guild
    ? guildRef(interaction.channel, guild)
    : directRef(interaction.channel.id, user.id);
  const sender = senderOf(user, member?.nick, member?.roles);
  await (isCommand ? runCommand(channel, sender) : press(channel, sender, data.custom_id ?? ""));
}
