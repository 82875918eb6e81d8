// The simulated model's calls that have an effect: a plain command, a command that needs permission,
// and a tool of the user's. Each pays one invoice, so a second run of any of them is visible.

import type { UserTool } from "@turnkeeper/auto-reply";
import type { RunEvent } from "@turnkeeper/core";
import * as z from "zod";
import type { Life } from "./life.js";

export interface Payer {
  life: Life;
  signal: AbortSignal | undefined;
  /** The run's input, which lists the calls that earlier runs have made. */
  input: string;
  /** A careful model makes no call that is listed. A careless one does, and insists if it is refused. */
  isCareful: boolean;
  onPaid(invoice: string): void;
}

export const payTool = (life: Life, onPaid: Payer["onPaid"]): UserTool<{ invoice: string }> => ({
  name: "pay",
  description: "Pays an invoice.",
  input: z.object({ invoice: z.string() }),
  async run({ invoice }): Promise<string> {
    await life.gate();
    onPaid(invoice);
    await life.sleep(20);
    return `Paid ${invoice}.`;
  },
});

/** Yields an event and waits for its response. A stop counts as the response `stopped`. */
async function* exchange<T>(
  { signal, life }: Payer,
  stopped: T,
  eventWith: (respond: (response: T) => void) => RunEvent,
): AsyncGenerator<RunEvent, T> {
  let respond = (_: T): void => {};
  const response = new Promise<T>((resolve) => {
    respond = resolve;
  });
  if (signal?.aborted) return stopped;
  signal?.addEventListener("abort", () => respond(stopped));
  yield eventWith(respond);
  return response.finally(life.gate);
}

let callCount = 0;

/** Returns whether the command ran. */
async function* command(
  payer: Payer,
  invoice: string,
  asks: boolean,
): AsyncGenerator<RunEvent, boolean> {
  const id = `call${++callCount}`;
  const view = { kind: "command", command: invoice } as const;
  // The caption differs each time, as a real model's does.
  const call = { tool: "Bash", input: { command: invoice, description: id }, view };
  const refusal = yield* exchange<string | undefined>(payer, "stopped", (respond) => ({
    type: "call",
    id,
    readOnly: false,
    ...call,
    respond,
  }));
  let runs = refusal === undefined;
  if (runs && asks)
    runs = yield* exchange(payer, false, (respond) => ({
      type: "permission",
      call: id,
      ...call,
      respond,
    }));
  if (runs) payer.onPaid(invoice);
  await payer.life.sleep(20);
  yield* exchange(payer, undefined, (respond) => ({
    type: "call-ended",
    id,
    outcome: runs ? "done" : "denied",
    result: runs ? `Paid ${invoice}.` : "",
    respond: () => respond(undefined),
  }));
  return runs;
}

export async function* pay(payer: Payer, asked: string): AsyncGenerator<RunEvent> {
  // A nudge lists no calls, because it follows a completed run of the same session.
  if (payer.isCareful && payer.input.includes("has not reached the chat")) return;
  for (const way of ["plain", "approved", "own"]) {
    const invoice = `${payer.isCareful ? "careful" : "careless"}-${way}-${asked}`;
    const isListed = RegExp(`^- .*${invoice}.* => `, "m").test(payer.input);
    if (isListed && payer.isCareful) continue;
    if (way === "own") yield { type: "tool", name: "pay", input: { invoice }, respond: () => {} };
    else {
      // A repeat after a fresh result would count as meant, so only a refused command is tried again.
      const ran = yield* command(payer, invoice, way === "approved");
      if (isListed && !ran) yield* command(payer, invoice, way === "approved");
    }
  }
}
