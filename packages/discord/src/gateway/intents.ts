import { ApplicationFlags, type Client, GatewayCloseCodes, GatewayIntentBits } from "discord.js";
import { BAD_TOKEN } from "../api/failures.js";
import { applicationSchema } from "../api/payloads.js";
import type { Api } from "../api/rest.js";

const PORTAL = "under Bot, Privileged Gateway Intents, in the developer portal";

/** Why Discord closed the gateway for good, and what to do. */
export function explainClose(code: number): string {
  switch (code) {
    case GatewayCloseCodes.AuthenticationFailed:
      return BAD_TOKEN;
    case GatewayCloseCodes.DisallowedIntents:
      return `Discord refused the client's intents (4014). Turn on Message Content Intent, and any other privileged intent that the client asks for, ${PORTAL}.`;
    case GatewayCloseCodes.InvalidShard:
    case GatewayCloseCodes.ShardingRequired:
      return `Discord refused the client's shards (${code}). Construct it with shards: "auto".`;
    default:
      return `Discord closed the gateway (${code}). Check the client's intents, and update discord.js.`;
  }
}

const NEEDED = {
  Guilds: "each message in a server costs a request, and threads may be missed",
  GuildMessages: "no message from a server arrives",
  DirectMessages: "no direct message arrives",
  MessageContent: "a message in a server arrives empty unless it mentions the bot",
} as const;

/** One line for each intent that we need and the client lacks. */
export function missingIntents(client: Client): string[] {
  return (Object.keys(NEEDED) as (keyof typeof NEEDED)[])
    .filter((name) => !client.options.intents.has(name))
    .map(
      (name) =>
        `The Discord client lacks an intent, so ${NEEDED[name]}. Add GatewayIntentBits.${name} to its intents.`,
    );
}

export const hearsNothing = ({ options }: Client): boolean =>
  !options.intents.any([GatewayIntentBits.GuildMessages, GatewayIntentBits.DirectMessages]);

const PRIVILEGED = [
  {
    name: "Message Content Intent",
    intent: GatewayIntentBits.MessageContent,
    flags: ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited,
  },
  {
    name: "Server Members Intent",
    intent: GatewayIntentBits.GuildMembers,
    flags: ApplicationFlags.GatewayGuildMembers | ApplicationFlags.GatewayGuildMembersLimited,
  },
  {
    name: "Presence Intent",
    intent: GatewayIntentBits.GuildPresences,
    flags: ApplicationFlags.GatewayPresence | ApplicationFlags.GatewayPresenceLimited,
  },
];

/** Foresees a 4014 over REST, so that a machine with no gateway knows too. */
export async function refusedIntents(
  client: Client,
  api: Api,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const application = await api.call("GET /applications/@me", applicationSchema, { signal });
  const off = PRIVILEGED.filter(
    ({ intent, flags }) => client.options.intents.has(intent) && !(application.flags & flags),
  );
  if (off.length === 0) return undefined;
  const names = off.map(({ name }) => name).join(" and ");
  return `Discord will refuse the client's intents (4014). Turn on ${names} ${PORTAL}.`;
}
