import { type Check, runCheck } from "@turnkeeper/channel-kit";
import { parseOptions } from "@turnkeeper/core/adapter";
import type { Client } from "discord.js";
import { createDirectory } from "../api/directory.js";
import { userSchema } from "../api/payloads.js";
import { type Api, createApi } from "../api/rest.js";
import { missingIntents, refusedIntents } from "../gateway/intents.js";
import { type DiscordOptions, optionsSchema } from "../options.js";
import { checkAdmin } from "./admin.js";
import { createChatCheck } from "./chat.js";

export type DiscordCheck = Check;

async function checkToken(api: Api): Promise<string> {
  const { username, id } = await api.call("GET /users/@me", userSchema);
  return `The token belongs to @${username} (${id}).`;
}

async function checkIntents(client: Client, api: Api): Promise<string> {
  const faults = [...missingIntents(client), (await refusedIntents(client, api)) ?? []].flat();
  if (faults.length > 0) throw new Error(faults.join(" "));
  return "Message Content Intent is on.";
}

/** Checks the token, the intents, the admins and the permissions in each listed chat, over REST alone. It posts nothing. */
export async function checkDiscord(
  client: Client,
  options: DiscordOptions,
): Promise<DiscordCheck[]> {
  const { chats, admins, token } = parseOptions("checkDiscord", optionsSchema, options);
  if (token === undefined && client.token === null) {
    const detail = "There is no token. Give the token option, or log the client in first.";
    return [{ ok: false, check: "Discord token", detail }];
  }
  const api = createApi(client, token);
  const directory = createDirectory(client, api);
  const run = (check: string, finding: Promise<string>): Promise<DiscordCheck> =>
    runCheck(check, finding, api.describe);

  const first = await run("Discord token", checkToken(api));
  if (!first.ok) return [first];
  const checks = [first, await run("Discord intents", checkIntents(client, api))];
  const listed = Array.isArray(chats) ? chats : [];
  const checkChat = createChatCheck(api, directory, listed);
  for (const chat of listed) checks.push(await run(`Discord chat ${chat.id}`, checkChat(chat)));
  for (const id of admins)
    checks.push(await run(`Discord admin ${id}`, checkAdmin(api, directory, listed, id)));
  // With a mistyped id, a handover would mute the bot and call nobody.
  for (const key of ["handover", "approvers"] as const)
    for (const id of new Set(listed.flatMap((chat) => chat[key] ?? [])))
      checks.push(await run(`Discord ${key} ${id}`, checkAdmin(api, directory, listed, id)));
  return checks;
}
