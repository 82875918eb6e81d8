import type { Check } from "@turnkeeper/channel-kit";
import { parseOptions } from "@turnkeeper/core/adapter";
import type { Bot, Context } from "grammy";
import * as z from "zod";
import { isGroup } from "../chats.js";
import { anything, type Client, createClient } from "../client.js";
import { BAD_TOKEN, isBadToken, type Me, meSchema, PRIVACY_REMEDY } from "../identity.js";
import { download } from "../inbound/download.js";
import { deliveryFault, webhookInfoSchema } from "../inbound/webhook.js";
import {
  listedIds,
  type Settings,
  settingsSchema,
  type TelegramOptions,
  webhookOf,
} from "../options.js";

export type TelegramCheck = Check;

const MAX_STICKER_BYTES = 1024 * 1024;

const stickersSchema = z.array(z.object({ file_id: z.string() }));
const memberSchema = z.object({ status: z.string(), can_send_messages: z.boolean().optional() });

/** Asks Telegram whether the bot can work as configured. It changes nothing and takes no update. */
export async function checkTelegram<C extends Context>(
  bot: Bot<C>,
  options: TelegramOptions,
): Promise<TelegramCheck[]> {
  const settings = parseOptions("checkTelegram", settingsSchema, options);
  const client = createClient(bot, settings);
  const me = await client.call("getMe", {}, meSchema);
  if (!me.ok) {
    const detail = isBadToken(me) ? BAD_TOKEN : `${me.reason}. Check the network and apiRoot.`;
    return [{ ok: false, check: "Telegram token", detail }];
  }
  const chats: TelegramCheck[] = [];
  const groupsAsMember: string[] = [];
  const ids = listedIds(settings);
  for (const id of ids ?? []) {
    const { ok, detail, isPlainMember } = await checkChat(client, me.result, id);
    chats.push({ ok, check: `Telegram chat ${id}`, detail });
    if (isPlainMember) groupsAsMember.push(id);
  }
  const admins: TelegramCheck[] = [];
  for (const id of settings.admins)
    admins.push({ check: `Telegram admin ${id}`, ...(await checkAdmin(client, me.result, id)) });
  return [
    { ok: true, check: "Telegram token", detail: `The bot is @${me.result.username}.` },
    { check: "Telegram privacy mode", ...checkPrivacy(me.result, ids && groupsAsMember) },
    ...chats,
    ...admins,
    { check: "Telegram webhook", ...(await checkWebhook(client, settings)) },
    ...(client.hasOwnServer ? [{ check: "Telegram files", ...(await checkFiles(client)) }] : []),
  ];
}

type Finding = Omit<TelegramCheck, "check">;

/** `groups` are the listed groups in which the bot is no admin, or unknown if a function lists them. */
function checkPrivacy(me: Me, groups: string[] | undefined): Finding {
  if (me.can_read_all_group_messages) return { ok: true, detail: "It is off." };
  if (!groups) {
    return {
      ok: true,
      detail: `It is on, which matters if a group gets listed. ${PRIVACY_REMEDY}`,
    };
  }
  if (groups.length === 0) return { ok: true, detail: "It is on, but affects no listed group." };
  const detail = `It is on, so mentions in ${groups.join(", ")} do not arrive. ${PRIVACY_REMEDY}`;
  return { ok: false, detail };
}

async function checkChat(
  client: Client,
  me: Me,
  id: string,
): Promise<Finding & { isPlainMember?: boolean }> {
  if (!/^-?[1-9]\d*$/.test(id)) {
    const detail =
      "A chat is listed by its number. Write in the chat while the bot runs, and the log gives it.";
    return { ok: false, detail };
  }
  if (!isGroup(id)) {
    const chat = await client.call("getChat", { chat_id: id }, anything);
    if (chat.ok) return { ok: true, detail: "The bot can reach this person." };
    const detail = `${chat.reason}. Have the person open the bot and press Start. If it is a group, its id starts with a minus sign.`;
    return { ok: false, detail };
  }
  const member = await client.call("getChatMember", { chat_id: id, user_id: me.id }, memberSchema);
  if (!member.ok && member.migratedTo && member.migratedTo !== id) {
    const moved = await checkChat(client, me, member.migratedTo);
    return {
      ...moved,
      detail: `It is now the supergroup ${member.migratedTo}; list that id too. ${moved.detail}`,
    };
  }
  if (!member.ok)
    return { ok: false, detail: `${member.reason}. Check the id, and add the bot to the group.` };
  const { status, can_send_messages: canSend } = member.result;
  if (status === "left" || status === "kicked") {
    return { ok: false, detail: "The bot is not in this group. Add it." };
  }
  if (canSend === false) {
    return { ok: false, detail: "The bot may not write here. Have an admin lift the restriction." };
  }
  const isPlainMember = status !== "administrator";
  return {
    ok: true,
    detail: `The bot is ${isPlainMember ? "a member" : "an admin"}.`,
    isPlainMember,
  };
}

async function checkAdmin(client: Client, me: Me, id: string): Promise<Finding> {
  const remedy = "Put the person's own id in admins, or use `turnkeeper pair`.";
  if (!/^[1-9]\d*$/.test(id) || id === String(me.id))
    return { ok: false, detail: `This is a group's id, a name or the bot's own id. ${remedy}` };
  const chat = await client.call("getChat", { chat_id: id }, anything);
  if (chat.ok) return { ok: true, detail: "The bot knows this person." };
  const detail = `${chat.reason}. If the id is right, have the person open the bot and press Start. ${remedy}`;
  return { ok: false, detail };
}

/** A Bot API server serves no files by itself. Any bot may fetch the icons for topics, so one is tried. */
async function checkFiles(client: Client): Promise<Finding> {
  const icons = await client.call("getForumTopicIconStickers", {}, stickersSchema);
  const ref = icons.ok ? icons.result[0]?.file_id : undefined;
  if (ref === undefined)
    return { ok: true, detail: "Not tried: the server named no file to fetch." };
  try {
    await download(client, { ref }, MAX_STICKER_BYTES);
    return { ok: true, detail: "Files can be fetched from the server at apiRoot." };
  } catch (error) {
    const detail = `Photos, voice notes and files cannot be fetched. ${client.describe(error)} Run the Bot API server with --local, and let the bot read the server's --dir at the same path. Without --local, have a web server at apiRoot serve that folder's TOKEN/ as /file/botTOKEN/.`;
    return { ok: false, detail };
  }
}

async function checkWebhook(client: Client, settings: Settings): Promise<Finding> {
  const info = await client.call("getWebhookInfo", {}, webhookInfoSchema);
  if (!info.ok) return { ok: false, detail: `${info.reason}. Try again.` };
  const { url } = info.result;
  const ours = webhookOf(settings)?.url;
  if (url === "")
    return { ok: true, detail: ours ? "It will be set at the start." : "None is set." };
  // A webhook's path is often a secret.
  const host = URL.canParse(url) ? new URL(url).host : "another address";
  if (settings.receive !== undefined && url !== ours) {
    const detail = `Another program gets this bot's updates at ${host}, and starting would take them from it. Stop it and call deleteWebhook, or make a separate bot.`;
    return { ok: false, detail };
  }
  const fault = deliveryFault(info.result);
  return { ok: !fault, detail: client.describe(fault ?? `Updates go to ${host}.`) };
}
