import { type Check, runCheck } from "@turnkeeper/channel-kit";
import { parseOptions } from "@turnkeeper/core/adapter";
import { type Api, createApi } from "../api/client.js";
import { personsName } from "../api/directory.js";
import { identify, tryAppToken } from "../api/identify.js";
import { isPerson } from "../api/ids.js";
import { channelSchema, type Identity, userSchema } from "../api/payloads.js";
import { optionsSchema, type SlackOptions } from "../options.js";
import { SCOPES } from "./manifest.js";

async function checkScopes({ response_metadata: { scopes } }: Identity): Promise<string> {
  if (!scopes) return "Slack did not list the token's scopes, so they are not checked.";
  const missing = Object.entries(SCOPES).filter(([scope]) => !scopes.includes(scope));
  if (missing.length === 0) return "The token has every scope that the bot needs.";
  const list = missing.map(([scope, use]) => `${scope} (to ${use})`).join(", ");
  throw new Error(
    `The token lacks ${list}. Add that under OAuth & Permissions, and install the app again.`,
  );
}

async function checkPerson(api: Api, id: string): Promise<string> {
  const answer = await api.call("users.info", { user: id }, userSchema);
  if (answer.user.is_bot) throw new Error("This is a bot's id. Give a person's member id.");
  if (answer.user.deleted) throw new Error("This account is deactivated.");
  return `This is ${personsName(answer) ?? "a person"}.`;
}

async function checkChat(api: Api, id: string): Promise<string> {
  if (isPerson(id)) return checkPerson(api, id);
  const { channel } = await api.call("conversations.info", { channel: id }, channelSchema);
  const name = `#${channel.name ?? id}`;
  if (channel.is_archived) throw new Error(`${name} is archived, so nobody can post there.`);
  if (channel.is_member === false)
    throw new Error(`The bot is not in ${name}. Invite it with /invite.`);
  return `The bot is in ${name}.`;
}

/** Checks both tokens, the scopes, each chat of a list and each admin. It opens no socket, and posts nothing. */
export async function checkSlack(options: SlackOptions): Promise<Check[]> {
  const settings = parseOptions("checkSlack", optionsSchema, options);
  const api = createApi(settings);
  const run = (check: string, finding: Promise<string>): Promise<Check> =>
    runCheck(`Slack ${check}`, finding, api.describe);

  const me = identify(api);
  const owner = me.then(({ user, user_id }) => `The token belongs to @${user} (${user_id}).`);
  const token = await run("token", owner);
  const socket = tryAppToken(api).then(() => "The app can open a socket.");
  const checks = [token, await run("app token", socket)];
  if (!token.ok) return checks;
  checks.push(await run("scopes", me.then(checkScopes)));
  for (const { id } of Array.isArray(settings.chats) ? settings.chats : [])
    checks.push(await run(`chat ${id}`, checkChat(api, id)));
  for (const id of settings.admins) checks.push(await run(`admin ${id}`, checkPerson(api, id)));
  return checks;
}
