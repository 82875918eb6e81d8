import type { Inbox, Sender } from "@turnkeeper/core/adapter";
import {
  InteractionResponseType,
  InteractionType,
  MessageFlags,
  RESTJSONErrorCodes,
} from "discord.js";
import { ignoredBody } from "./api.js";
import { withPersonAsId } from "./argument.js";
import type { Commands } from "./commands.js";
import { hasCode } from "./failures.js";
import type { Intake } from "./intake.js";
import type { Link } from "./link.js";
import type { Interaction } from "./payloads.js";
import { directRoom, guildRoom, type Room } from "./rooms.js";
import { PING_NOBODY } from "./send.js";
import { timeOf } from "./snowflake.js";
import { senderOf } from "./translate.js";

const NOT_LISTED = "This bot is not set up to answer here.";
const NOT_STORED = "The bot is restarting. Try again in a moment.";

const privately = (content?: string): object => ({
  content,
  flags: MessageFlags.Ephemeral,
  allowed_mentions: PING_NOBODY,
});

/** Handles our slash commands and buttons, and leaves every other interaction untouched. */
export async function handleInteraction(
  link: Link,
  { intake, commands }: { intake: Intake; commands: Commands },
  interaction: Interaction,
): Promise<void> {
  const { api, inbox, report } = link;
  const { id, token, type, data, channel, guild_id: guild, member } = interaction;
  const webhook = `/webhooks/${interaction.application_id}/${token}`;

  function warn(error: unknown): void {
    const message = `Could not respond to a Discord interaction. ${api.describe(error)}`;
    report({ level: "warn", event: "discord-interaction-failed", message });
  }

  const call = (request: string, body?: object): Promise<unknown> =>
    api.call(request, ignoredBody, { body }).catch(warn);

  /** False if it came too late. The person has then seen it fail, so it must have no effect. */
  async function acknowledge(type: InteractionResponseType, data?: object): Promise<boolean> {
    try {
      const request = `POST /interactions/${id}/${token}/callback`;
      await api.call(request, ignoredBody, { body: { type, data } });
      return true;
    } catch (error) {
      warn(error);
      return !hasCode(error, RESTJSONErrorCodes.UnknownInteraction);
    }
  }

  /** A private placeholder holds the interaction, and the answer is an ordinary post. */
  async function runCommand(room: Room, sender: Sender): Promise<void> {
    const defer = InteractionResponseType.DeferredChannelMessageWithSource;
    const wanted = commands
      .owns(interaction)
      .then((ours) => ours && acknowledge(defer, privately()));
    const words = [`/${data.name}`, ...data.options.map(({ value }) => String(value))];
    const text = withPersonAsId(words.join(" "), link.bot.id);
    const direct = room.guild === undefined;
    const message = {
      id,
      sender,
      text,
      direct,
      sentAt: timeOf(id),
      callsBot: true,
      fromBot: false,
    };
    const result = await intake.command(room, message, wanted);
    const content = result === "unlisted" ? NOT_LISTED : NOT_STORED;
    if (result === "taken") await call(`DELETE ${webhook}/messages/@original`);
    else if (await wanted) await call(`PATCH ${webhook}/messages/@original`, { content });
  }

  async function verdictOn(room: Room, sender: Sender, value: string): ReturnType<Inbox["press"]> {
    if (await intake.isListed(room)) return inbox.press(room.place, sender, value);
    inbox.unlisted(room.place);
    return { accepted: false, text: NOT_LISTED };
  }

  async function press(room: Room, sender: Sender, value: string): Promise<void> {
    if (!(await acknowledge(InteractionResponseType.DeferredMessageUpdate))) return;
    const { accepted, text } = await verdictOn(room, sender, value).catch((error) => {
      warn(error);
      return { accepted: false, text: NOT_STORED };
    });
    if (accepted) await call(`PATCH ${webhook}/messages/@original`, { components: [] });
    if (text.trim() !== "") await call(`POST ${webhook}`, privately(text));
  }

  const user = member?.user ?? interaction.user;
  const isCommand = type === InteractionType.ApplicationCommand;
  const isPress = type === InteractionType.MessageComponent && data.custom_id?.startsWith("tk:");
  if (!user || !(isCommand || isPress)) return;
  const room = guild ? guildRoom(channel, guild) : directRoom(channel.id, user.id);
  const sender = senderOf(user, member?.nick, member?.roles);
  await (isCommand ? runCommand(room, sender) : press(room, sender, data.custom_id ?? ""));
}
