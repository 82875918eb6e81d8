import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { identifyThenStart, type Listening } from "@turnkeeper/channel-kit";
import { type Bot, Fault } from "@turnkeeper/core/adapter";
import { unlessAborted } from "@turnkeeper/waiting";
import { type Client, Events } from "discord.js";
import { BAD_TOKEN, isBadToken, isDenied } from "../api/failures.js";
import { userSchema } from "../api/payloads.js";
import type { Api } from "../api/rest.js";
import { type Context, startSession } from "../inbound/context.js";
import { receiveEvents } from "../inbound/events.js";
import { createConnection } from "./connection.js";
import { refusedIntents } from "./intents.js";
import { stayConnected } from "./login.js";

/** How long `listen` waits for the first login, so that it can reject if Discord refuses that. */
const FIRST_LOGIN_MS = 10_000;

interface Login {
  client: Client;
  api: Api;
  listening: Listening;
  /** Connects the bot to its inbox. */
  connect(bot: Bot): Promise<Context>;
}

/** Receives through a client that the user logs in, now or later. */
export async function joinUsersLogin({ client, listening, connect }: Login): Promise<void> {
  const { signal } = listening;
  async function join({ user, application }: Client<true>): Promise<void> {
    const context = await connect({ id: user.id, handle: user.username });
    receiveEvents(startSession(context, signal), application.id);
  }
  if (client.isReady()) return join(client);
  listening.background(once(client, Events.ClientReady, { signal }).then(([ready]) => join(ready)));
}

async function identify(api: Api, signal: AbortSignal): Promise<Bot> {
  try {
    const { id, username } = await api.call("GET /users/@me", userSchema, { signal });
    return { id, handle: username };
  } catch (error) {
    if (isBadToken(error)) throw new Fault("permanent", BAD_TOKEN);
    if (!isDenied(error)) throw error;
    throw new Fault("permanent", `${api.describe(error)} Check the address of the API.`);
  }
}

/** Connects the client whenever this machine leads, and destroys it when the channel stops. */
export async function startOwnLogin(
  { client, api, listening, connect }: Login,
  token: string,
): Promise<void> {
  const { signal } = listening;
  if (client.isReady()) {
    throw new Error("This Discord client is logged in already. Leave out the token option.");
  }
  const connection = createConnection(client, api, token);

  /** Resolves to the reason, if this machine leads at once and Discord refuses its first login. */
  async function lead(context: Context): Promise<string | undefined> {
    let isLeading = false;
    const firstAttempt = new Promise<string | undefined>((resolve) => {
      const leading = context.inbox.lead((term) => {
        isLeading = true;
        const session = startSession(context, term);
        receiveEvents(session);
        return stayConnected(session, connection, resolve);
      }, signal);
      listening.background(leading.finally(() => client.destroy()));
    });
    await setImmediate();
    return isLeading ? unlessAborted(firstAttempt, AbortSignal.timeout(FIRST_LOGIN_MS)) : undefined;
  }

  async function start(bot: Bot, isLate: boolean): Promise<void> {
    // Once `listen` has resolved, a refusal shows in the bot's health instead.
    if (isLate) return void (await lead(await connect(bot)));
    // If the intents cannot be read now, the gateway will tell.
    let refusal = await refusedIntents(client, api, signal).catch(() => undefined);
    if (!signal.aborted) refusal ??= await lead(await connect(bot));
    if (refusal !== undefined) throw new Error(refusal);
  }

  await identifyThenStart(listening, () => identify(api, signal), start);
}
