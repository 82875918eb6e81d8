import type { ChatSettings } from "@turnkeeper/core/adapter";
import { ChannelType } from "discord.js";
import * as z from "zod";
import type { Directory } from "../api/directory.js";
import { unlessDenied } from "../api/failures.js";
import { rolesSchema, userSchema } from "../api/payloads.js";
import type { Api } from "../api/rest.js";

const guildsSchema = z.array(z.object({ id: z.string() }));

const REMEDY =
  "With Developer Mode on, right-click the person or the role and copy the id, or use `turnkeeper pair`.";

/** The servers of the listed chats, and then the others that the bot is in, where `/allow` may list one. */
async function* serversOf(
  api: Api,
  directory: Directory,
  chats: readonly ChatSettings[],
): AsyncGenerator<string> {
  for (const { id } of chats) {
    const found = await unlessDenied(directory.lookUp(id));
    const guild = found && ("channels" in found ? found.guild : found.guild_id);
    if (guild) yield guild;
  }
  const joined = (await unlessDenied(api.call("GET /users/@me/guilds", guildsSchema))) ?? [];
  yield* joined.map(({ id }) => id);
}

/** Checks that an id, such as an admin's, is a person's or a role's. It rejects with the remedy if not. */
export async function checkAdmin(
  api: Api,
  directory: Directory,
  chats: readonly ChatSettings[],
  admin: string,
): Promise<string> {
  const bot = await api.call("GET /users/@me", userSchema);
  if (admin === bot.id) throw new Error(`This is the bot's own id. ${REMEDY}`);
  // Discord refuses to open a direct chat with an id that is no person's.
  const found = await directory.lookUp(admin).catch(() => undefined);
  if (found) {
    const isPerson = "type" in found && found.type === ChannelType.DM && found.id !== admin;
    if (isPerson) return "This is a person.";
    throw new Error(`This is the id of a server or a channel, which matches nobody. ${REMEDY}`);
  }
  const searched = new Set<string>();
  for await (const guild of serversOf(api, directory, chats)) {
    if (searched.has(guild)) continue;
    searched.add(guild);
    const roles = await api.call(`GET /guilds/${guild}/roles`, rolesSchema);
    const role = roles.find(({ id }) => id === admin);
    if (role) return `This is the role @${role.name}.`;
  }
  throw new Error(`No person has this id, and no role in the bot's servers. ${REMEDY}`);
}
