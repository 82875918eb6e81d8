// What the simulated model means to do about a message. `model.ts` carries it out.

import type { Failure } from "@turnkeeper/core";
import type { Random } from "../random.js";
import { CHORES, type Chore } from "./chores.js";

export type Act =
  | { send: string; final: boolean }
  | { text: string }
  | { draft: string }
  | { fail: Failure }
  | { chore: Chore }
  | { pay: "carefully" | "carelessly" };

export interface Rates {
  /** The share of answers that the platform never accepts. */
  poisonRate: number;
  /** The share of messages that ask for payments. */
  payRate: number;
}

/** In both members, `asked` is the id of the message that the run answers. */
export interface Behaviour {
  behave(asked: string, textIsPrivate: boolean, hasPreview: boolean): Act[];
  payments(asked: string): Act[];
}

const FAILURES: readonly Failure[] = ["auth", "stalled", "crashed", "bad-request"];
/** A turn waits these failures out. */
const OUTAGES: readonly Failure[] = ["overloaded", "rate-limit", "unavailable"];

/**
 * The simulated admin says yes to repeats without end, and a finished call counts as progress. So a
 * model that started its payments over after every crash would keep its turn open for good.
 */
const MOST_PAYING_RUNS = 8;

/** Picks a way to answer. A rerun picks anew but uses the same words, as a real model might. */
function answering(random: Random, asked: string, textIsPrivate: boolean): Act[] {
  const answer = random.chance(0.3)
    ? `answer-${asked} | more-${asked}`
    : `answer-${asked} | end-${asked}`;
  const progress: Act = {
    send: random.pick([`working on-${asked}`, `working  on-${asked}\n`]),
    final: false,
  };
  const written: Act = { text: textIsPrivate ? `private-${asked}` : answer };
  return random.pick<Act[]>([
    [written],
    [written],
    [{ send: answer, final: true }],
    [progress, { send: answer, final: true }],
    [progress, written],
    [progress, progress, { text: `working on-${asked}` }],
    [written, { text: "" }],
    [{ text: random.pick(["NO_REPLY", "**NO_REPLY**", ""]) }],
    [{ send: "NO_REPLY", final: true }],
    [{ fail: random.pick(FAILURES) }],
    [progress, { fail: random.pick(FAILURES) }],
    [{ fail: random.pick(OUTAGES) }],
    [progress, { fail: random.pick(OUTAGES) }],
  ]);
}

export function createBehaviour(random: Random, { poisonRate, payRate }: Rates): Behaviour {
  const chores = new Map<string, Chore | undefined>();
  const payers = new Map<string, Act[]>();
  const runCounts = new Map<string, number>();

  /** A message has at most one chore, a tool call that most of its runs make before they answer. */
  function behave(asked: string, textIsPrivate: boolean, hasPreview: boolean): Act[] {
    if (!chores.has(asked)) chores.set(asked, random.chance(0.3) ? random.pick(CHORES) : undefined);
    const chore = chores.get(asked);
    // The model starts to write, and then answers with a file alone, so nothing replaces the preview.
    if (chore === "file" && hasPreview && random.chance(0.7))
      return [{ draft: "Let me" }, { chore }, { text: "NO_REPLY" }];
    const acts = random.chance(poisonRate)
      ? [{ send: `poison-${asked}`, final: true }]
      : answering(random, asked, textIsPrivate);
    if (!chore || random.chance(0.2)) return acts;
    const aside = chore === "fact" && !textIsPrivate ? [{ text: `aside-${asked}` }] : [];
    return [...aside, { chore }, ...acts];
  }

  /** Some messages ask for payments, which their runs begin with. */
  function payments(asked: string): Act[] {
    const acts: Act[] = [{ pay: random.pick(["carefully", "carelessly"] as const) }];
    if (!payers.has(asked)) payers.set(asked, random.chance(payRate) ? acts : []);
    const runs = (runCounts.get(asked) ?? 0) + 1;
    runCounts.set(asked, runs);
    return runs <= MOST_PAYING_RUNS ? (payers.get(asked) ?? []) : [];
  }

  return { behave, payments };
}
