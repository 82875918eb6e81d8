import { backoff } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import { Events, GatewayDispatchEvents } from "discord.js";
import { BAD_TOKEN, isBadToken } from "../api/failures.js";
import { LONGEST_WAIT_MS } from "../api/retry.js";
import type { Session } from "../inbound/context.js";
import type { Connection } from "./connection.js";
import { explainClose } from "./intents.js";

/** Discord resets the token of a bot that starts 1,000 sessions in a day. */
const LONGEST_REFUSED_WAIT_MS = 5 * 60_000;

interface Disconnection {
  reason: string;
  /** Discord turned the bot away, and only the operator can mend that. */
  isRefusal: boolean;
}

/**
 * Keeps the client connected until the session's signal aborts. `onAttempt` hears how each attempt
 * went: with the reason if Discord refused it, and otherwise with nothing.
 */
export async function stayConnected(
  { client, api, health, signal }: Session,
  connection: Connection,
  onAttempt: (refusal?: string) => void,
): Promise<void> {
  let failures = 0;
  let end: (disconnection: Disconnection) => void = () => undefined;

  function onReady(): void {
    failures = 0;
    health("login", undefined);
    onAttempt();
  }
  // discord.js itself mends a connection that drops, unless Discord closed it for good.
  const onDropped = (): void => onAttempt();
  const onClosed = ({ code }: { code: number }): void =>
    end({ reason: explainClose(code), isRefusal: true });
  const onAbort = (): void => end({ reason: "Stopped.", isRefusal: false });

  const failed = (error: unknown): Disconnection =>
    isBadToken(error)
      ? { reason: BAD_TOKEN, isRefusal: true }
      : { reason: `Cannot reach Discord's gateway. ${api.describe(error)}`, isRefusal: false };

  signal.addEventListener("abort", onAbort, { once: true });
  client.ws.on(GatewayDispatchEvents.Ready, onReady);
  client.on(Events.ShardReconnecting, onDropped).on(Events.ShardDisconnect, onClosed);
  while (!signal.aborted) {
    const { reason, isRefusal } = await new Promise<Disconnection>((resolve) => {
      end = resolve;
      connection.open(signal).catch((error: unknown) => resolve(failed(error)));
    });
    await connection.close();
    health("login", reason);
    onAttempt(isRefusal ? reason : undefined);
    const refusedWaitMs = Math.min(1000 * 2 ** failures, LONGEST_REFUSED_WAIT_MS);
    failures += 1;
    await pause(isRefusal ? refusedWaitMs : backoff(failures, LONGEST_WAIT_MS), signal);
  }
  client.ws.off(GatewayDispatchEvents.Ready, onReady);
  client.off(Events.ShardReconnecting, onDropped).off(Events.ShardDisconnect, onClosed);
}
