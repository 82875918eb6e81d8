import { identifyThenStart, type Listening, retryStore } from "@turnkeeper/channel-kit";
import { Fault, type Inbox } from "@turnkeeper/core/adapter";
import { aborted, unlessAborted } from "@turnkeeper/waiting";
import type { Bot, Context } from "grammy";
import type { UserFromGetMe } from "grammy/types";
import { type Chats, isGroup } from "../chats.js";
import type { Client } from "../client.js";
import { createMenu } from "../commands/menu.js";
import { BAD_TOKEN, isBadToken, type Me, meSchema, PRIVACY_REMEDY } from "../identity.js";
import { type Settings, webhookOf } from "../options.js";
import { createIntake } from "./intake.js";
import { useMiddleware } from "./middleware.js";
import { poll } from "./poll.js";
import { registerWebhook, serveWebhook, watchWebhook } from "./webhook.js";

/** What the parts of a listening channel share. */
export interface Receiver extends Listening {
  client: Client;
  chats: Chats;
  settings: Settings;
}

export interface Connection {
  me: Me;
  inbox: Inbox;
}

export async function listen<C extends Context>(bot: Bot<C>, receiver: Receiver): Promise<void> {
  const { client, chats, settings, report, signal, background } = receiver;
  const menu = createMenu(receiver);
  let setConnection: (connection: Connection) => void = () => undefined;
  const connected = new Promise<Connection>((resolve) => {
    setConnection = resolve;
  });
  // After an outage at the start, updates can arrive before the bot knows who it is. They wait here.
  const connection = unlessAborted(connected, signal);
  const handle = useMiddleware(bot, receiver, createIntake(receiver, menu, connection));

  const webhook = webhookOf(settings);
  if (webhook) {
    const close = await serveWebhook(
      receiver,
      webhook,
      async (update) => (await connection) !== undefined && handle(update),
    );
    background(aborted(signal).then(close));
  }

  async function identify(): Promise<Me> {
    const timeoutSeconds = Math.min(10, settings.timeoutSeconds);
    const answer = await client.call("getMe", {}, meSchema, { signal, timeoutSeconds });
    if (answer.ok) return answer.result;
    if (isBadToken(answer)) throw new Fault("permanent", BAD_TOKEN);
    throw new Fault("passing", answer.reason, { waitMs: answer.waitMs });
  }

  async function start(me: Me, isLate: boolean): Promise<void> {
    if (!bot.isInited()) bot.botInfo = me as Me & UserFromGetMe;
    const inbox = await receiver.connect({ id: String(me.id), handle: me.username });
    await retryStore(receiver, chats.loadMigrations);
    if (signal.aborted) return;
    setConnection({ me, inbox });
    if (settings.receive === "poll") {
      background(inbox.lead((leading) => poll(receiver, inbox, handle, leading), signal));
    } else if (webhook) {
      const first = await registerWebhook(receiver, webhook);
      if (!isLate && !first.ok && first.code === 400) {
        throw new Error(
          `Telegram refused the webhook (${first.reason}). Its url must be public, with HTTPS on port 443, 80, 88 or 8443.`,
        );
      }
      background(watchWebhook(receiver, inbox, webhook, first));
    }
    background(menu.publish());
    if (!me.can_read_all_group_messages && (chats.ids()?.some(isGroup) ?? true)) {
      const message = `Privacy mode is on, so @${me.username} does not see mentions in groups where it is not an admin. ${PRIVACY_REMEDY}`;
      report({ level: "warn", event: "telegram-privacy-mode", message });
    }
  }

  await identifyThenStart(receiver, identify, start);
}
