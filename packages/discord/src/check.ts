import { parseOptions } from "@turnkeeper/core/adapter";
import type { Client } from "discord.js";
import * as z from "zod";
import { type Api, createApi } from "./api.js";
import { type DiscordOptions, discordOptionsSchema } from "./options.js";
import { idSchema, userSchema } from "./payloads.js";
import { missingIntents, refusedIntents } from "./remedies.js";
import { createDirectory, type Directory, FORUM_TYPES, faultOf } from "./rooms.js";

export interface DiscordCheck {
  ok: boolean;
  check: string;
  /** What was found. A failure comes with its remedy. */
  detail: string;
}

async function checkToken(api: Api): Promise<string> {
  const { username, id } = await api.call("GET /users/@me", userSchema);
  return `The token belongs to @${username} (${id}).`;
}

async function checkIntents(client: Client, api: Api): Promise<string> {
  const faults = [...missingIntents(client), (await refusedIntents(client, api)) ?? []].flat();
  if (faults.length > 0) throw new Error(faults.join(" "));
  return "Message Content Intent is on.";
}

async function checkChat(api: Api, directory: Directory, id: string): Promise<string> {
  const channel = await directory.lookUp(id);
  const fault = faultOf(id, channel);
  if (fault) throw new Error(fault);
  if (!channel.guild_id) return "The bot can open a direct chat with this person.";
  if (channel.last_message_id && !FORUM_TYPES.includes(channel.type)) {
    const latest = await api.call(`GET /channels/${id}/messages?limit=1`, z.array(idSchema));
    if (latest.length === 0) {
      throw new Error(
        `#${channel.name} has had messages, but the bot sees none. Unless all were deleted, give it Read Message History there, or what is said while it is down is lost.`,
      );
    }
  }
  return `The bot can see #${channel.name}.`;
}

/** Checks the token, the intents and each chat of a list, over REST alone. It posts nothing. */
export async function checkDiscord(
  client: Client,
  options: DiscordOptions,
): Promise<DiscordCheck[]> {
  const { chats, token } = parseOptions("checkDiscord", discordOptionsSchema, options);
  if (token === undefined && client.token === null) {
    const detail = "There is no token. Give the token option, or log the client in first.";
    return [{ ok: false, check: "Discord token", detail }];
  }
  const api = createApi(client, token);
  const directory = createDirectory(client, api);
  const run = (check: string, finding: Promise<string>): Promise<DiscordCheck> =>
    finding.then(
      (detail) => ({ ok: true, check, detail }),
      (error: unknown) => ({ ok: false, check, detail: api.describe(error) }),
    );

  const first = await run("Discord token", checkToken(api));
  if (!first.ok) return [first];
  const checks = [first, await run("Discord intents", checkIntents(client, api))];
  for (const { id } of Array.isArray(chats) ? chats : []) {
    checks.push(await run(`Discord chat ${id}`, checkChat(api, directory, id)));
  }
  return checks;
}
