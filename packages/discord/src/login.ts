import { backoff } from "@turnkeeper/core/adapter";
import { pause } from "@turnkeeper/waiting";
import { DiscordjsErrorCodes, Events } from "discord.js";
import { BAD_TOKEN } from "./failures.js";
import { reusableLogin } from "./internals.js";
import { type Link, trackDeafness } from "./link.js";
import { receive } from "./receive.js";
import { explainClose } from "./remedies.js";
import { LONGEST_WAIT_MS } from "./waiting.js";

/** Discord resets the token of a bot that starts 1,000 sessions in a day. */
const LONGEST_REFUSED_WAIT_MS = 5 * 60_000;

interface Ending {
  reason: string;
  /** Only the operator can mend it. */
  refused: boolean;
}

/** Hears how each login went: with a refusal, or else with nothing. */
export type LoginListener = (refusal: string | undefined) => void;

/** The task for `inbox.lead`: it keeps the client logged in, and receives, until it is ended. */
export function holdGateway(
  link: Link,
  token: string,
  onLogin: LoginListener,
): (signal: AbortSignal) => Promise<void> {
  const { client, api } = link;
  const logIn = reusableLogin(client, token);
  let lastLogin: Promise<void> = Promise.resolve();

  /** One login, to its end. discord.js itself mends the connections that drop meanwhile. */
  async function stayLoggedIn(signal: AbortSignal, onReady: () => void): Promise<Ending> {
    let end: (ending: Ending) => void = () => undefined;
    let isOver = false;
    const ended = new Promise<Ending>((resolve) => {
      end = (ending) => {
        isOver = true;
        resolve(ending);
      };
    });
    const onAbort = (): void => end({ reason: "Stopped.", refused: false });
    const onClosed = ({ code }: { code: number }): void =>
      end({ reason: explainClose(code), refused: true });
    const onFailed = (error: unknown): void =>
      end(
        error instanceof Error && "code" in error && error.code === DiscordjsErrorCodes.TokenInvalid
          ? { reason: BAD_TOKEN, refused: true }
          : { reason: `Cannot reach Discord's gateway (${api.describe(error)}).`, refused: false },
      );
    signal.addEventListener("abort", onAbort);
    client.on(Events.ShardDisconnect, onClosed);
    // A login that was cut short must settle first, as a failing one destroys the client.
    lastLogin = lastLogin
      .then(() => (isOver ? undefined : logIn()))
      .then(() => (isOver ? undefined : onReady()), onFailed);
    const ending = await ended;
    signal.removeEventListener("abort", onAbort);
    client.off(Events.ShardDisconnect, onClosed);
    await client.destroy();
    return ending;
  }

  return async (signal) => {
    const deaf = trackDeafness(link.inbox, signal);
    receive(link, deaf, signal);
    let failures = 0;
    while (!signal.aborted) {
      const { reason, refused } = await stayLoggedIn(signal, () => {
        failures = 0;
        deaf("login", undefined);
        onLogin(undefined);
      });
      deaf("login", reason);
      onLogin(refused ? reason : undefined);
      const refusedWait = Math.min(1000 * 2 ** failures, LONGEST_REFUSED_WAIT_MS);
      await pause(refused ? refusedWait : backoff(failures + 1, LONGEST_WAIT_MS), signal);
      failures += 1;
    }
  };
}
