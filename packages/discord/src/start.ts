import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Bot, Reporter } from "@turnkeeper/core/adapter";
import { type Client, Events } from "discord.js";
import type { Api } from "./api.js";
import { isBadToken, isDenied } from "./failures.js";
import { type Link, trackDeafness } from "./link.js";
import { holdGateway } from "./login.js";
import { userSchema } from "./payloads.js";
import { receive } from "./receive.js";
import { refusedIntents } from "./remedies.js";
import { persist } from "./waiting.js";

/** How long `listen` waits for a first login, to be able to reject if that is refused. */
const FIRST_LOGIN_MS = 10_000;

export interface Start {
  client: Client;
  api: Api;
  report: Reporter;
  signal: AbortSignal;
  /** Connects the bot to its inbox. */
  open(bot: Bot): Promise<Link>;
  /** Leaves work running after `listen` has resolved. `stop` waits for it. */
  keep(work: Promise<unknown>): void;
}

/** Joins a client that the user logs in, now or later. */
export async function attach({ client, signal, open, keep }: Start): Promise<void> {
  async function join({ user }: Client<true>): Promise<void> {
    const link = await open({ id: user.id, handle: user.username });
    receive(link, trackDeafness(link.inbox, signal), signal);
  }
  if (client.isReady()) return join(client);
  keep(once(client, Events.ClientReady, { signal }).then(([ready]) => join(ready)));
}

/** Logs the client in whenever this machine leads. An outage at the start is waited out. */
export async function own(start: Start, token: string): Promise<void> {
  const { client, api, report, signal, open, keep } = start;
  if (client.isReady()) {
    throw new Error("This Discord client is logged in already. Leave out the token option.");
  }

  async function identify(): Promise<Bot> {
    const { id, username } = await api.call("GET /users/@me", userSchema, { signal });
    return { id, handle: username };
  }

  function warn(error: unknown): void {
    const message = `Discord cannot be reached yet; trying again. ${api.describe(error)}`;
    report({ level: "warn", event: "discord-unreachable", message });
  }

  async function lead(bot: Bot): Promise<string | undefined> {
    const link = await open(bot);
    let leading = false;
    let settle: (refusal?: string) => void = () => undefined;
    const firstLogin = new Promise<string | undefined>((resolve) => {
      settle = resolve;
    });
    const task = holdGateway(link, token, settle);
    keep(
      link.inbox.lead((term) => {
        leading = true;
        return task(term);
      }, signal),
    );
    await nextTurn();
    if (!leading) return undefined;
    const patience = setTimeout(settle, FIRST_LOGIN_MS);
    return firstLogin.finally(() => clearTimeout(patience));
  }

  const bot = await identify().catch((error: unknown) => {
    if (isBadToken(error)) throw error;
    if (isDenied(error)) throw new Error(`${api.describe(error)} Check the address of the API.`);
    if (!signal.aborted) warn(error);
  });
  if (!bot) return keep(persist(identify, signal, warn).then((late) => late && lead(late)));
  // If this cannot be read, the gateway will tell.
  const foreseen = await refusedIntents(client, api, signal).catch(() => undefined);
  const refusal = foreseen ?? (signal.aborted ? undefined : await lead(bot));
  if (refusal !== undefined) throw new Error(refusal);
}
