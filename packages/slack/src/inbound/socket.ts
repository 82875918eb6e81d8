import {
  BoundedMap,
  type Health,
  retry,
  retryStore,
  trackHealth,
  warn,
} from "@turnkeeper/channel-kit";
import { aborted, pause, unlessAborted, untilAny } from "@turnkeeper/waiting";
import { toApiError } from "../api/failures.js";
import { tsAt } from "../api/ids.js";
import { catchUpOnAll } from "./catch-up.js";
import type { Context, Session } from "./context.js";
import { type Envelope, takeEnvelope } from "./events.js";
import { setStart, startOf } from "./notes.js";

const HELLO_MS = 30_000;
const LONGEST_WAIT_MS = 30_000;
/** Keeps the bot from reconnecting in a tight loop if Slack closes each socket at once. */
const SHORTEST_SESSION_MS = 1000;

/** Opens one socket, and receives until it closes. Rejects if it does not open. */
async function runSession(
  context: Context,
  health: Health,
  closed: AbortController,
): Promise<void> {
  const { api, directory, reconciled, background, signal } = context;
  const session: Session = { ...context, health, caughtUp: new Set(), taken: new BoundedMap() };
  const socket = await api.createSocket();

  function onFailure(error: unknown): void {
    if (!signal.aborted) warn(context, "event-failed", api.describe(error));
  }
  socket.on("disconnected", () => closed.abort());
  socket.on("connected", () => {
    // Edits and deletions were missed until now.
    reconciled.clear();
    directory.forgetNames();
  });
  socket.on("slack_event", (envelope: Envelope) => {
    if (!signal.aborted) background(takeEnvelope(session, envelope).catch(onFailure));
  });

  try {
    const hello = await untilAny([signal, AbortSignal.timeout(HELLO_MS)], (either) =>
      unlessAborted(socket.start(), either),
    );
    if (!hello) throw new Error("the socket did not open");
    health("socket", undefined);
    background(catchUpOnAll(session).catch(onFailure));
    await aborted(signal);
  } catch (error) {
    throw toApiError("apps.connections.open", error ?? "the socket closed", []);
  } finally {
    closed.abort();
    await socket.disconnect();
  }
}

/**
 * Holds a socket until `context.signal` aborts. The library's own reconnecting ends for good at a
 * network error, and would hide the gaps after which the bot has to catch up.
 */
export async function stayConnected(context: Context): Promise<void> {
  const { api, access, inbox, signal } = context;
  const health = trackHealth(inbox, signal);
  const now = tsAt(Date.now());
  await retryStore(context, async () => {
    for (const chat of access.ids())
      if (!(await startOf(context, chat))) await setStart(context, chat, now);
  });

  function connect(): Promise<void> {
    const closed = new AbortController();
    return untilAny([signal, closed.signal], (either) =>
      runSession({ ...context, signal: either }, health, closed),
    );
  }
  const onFailure = (error: unknown): void => health("socket", api.describe(error));
  while (!signal.aborted) {
    const soonest = pause(SHORTEST_SESSION_MS, signal);
    await retry(connect, { signal, onFailure, longestWaitMs: LONGEST_WAIT_MS });
    await soonest;
  }
}
