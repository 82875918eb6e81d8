import { type Hold, parseConversationId, type Release } from "@turnkeeper/core";
import { type EngineStep, nextStep, toCheckpoint, waitingSince } from "@turnkeeper/core/internal";
import type { EffectAction } from "../effects/effect.js";
import { eraseUnlisted } from "../effects/erasure/unlisted.js";
import { startEffect } from "../effects/index.js";
import { ACCESS_FRESH_MS, type BotScope, policyAt } from "../scope.js";
import { callStore } from "../store/calls.js";
import { openConversation } from "./conversation.js";
import { type Reconciliation, startReconciliation } from "./reconciliation.js";
import { createWakeup } from "./wakeup.js";

/** A wait this short is sat out. For a longer one, the conversation goes back to the store. */
const LONGEST_HELD_WAIT = 2000;
/** A released conversation that has not come back this long after its time is another machine's. */
const TAKEOVER = 60_000;
/** Other steps wait this long for a hook that cannot start yet, so that `/new` is confirmed after it. */
const HOOK_KEEPS_ITS_PLACE = 1000;

const readsTalk = ({ action }: { action: string }): boolean =>
  action === "run" || action === "hook";

const firesSchedule = (step: { action: string; entries?: readonly { type: string }[] }): boolean =>
  step.entries?.some(({ type }) => type === "schedule-fired") ?? false;

/**
 * The one loop that performs effects: ask `nextStep`, append the step's entries, start its effect,
 * and append what came of it. A run, a send and each hook may be under way together.
 */
export async function serveConversation(
  hold: Hold,
  scope: BotScope,
  abandoned: AbortSignal,
): Promise<Release> {
  const { channel, closing, vitals } = scope;
  const id = hold.conversation;
  const address = parseConversationId(id);
  await callStore(async () => channel.loadSettings?.(address));
  // An unlisted chat may have been woken because another machine has just listed it.
  await scope.access.refresh(policyAt(scope, address) ? ACCESS_FRESH_MS : 0);
  const listed = policyAt(scope, address);
  if (!listed) return eraseUnlisted(hold, scope, abandoned);

  const { wake, sleep } = createWakeup();
  const conversation = await openConversation(hold, scope, listed, { abandoned, wake });
  const { journal, active, situation, append } = conversation;
  const effects = new Set<Promise<void>>();
  let reconciliation: Reconciliation | undefined;
  let hasUnread = false;
  let fault: { error: unknown } | undefined;

  /** Lets an effect go on beside the loop, and journals its outcome when it is over. */
  function launch(step: Extract<EngineStep, { action: EffectAction }>): void {
    async function perform(): Promise<void> {
      const outcome = await startEffect(conversation, step);
      await journal.exclusive(() => {
        active.actions.delete(step.action);
        return append(outcome(journal.state, situation()));
      });
    }
    active.actions.add(step.action);
    const effect = perform()
      .catch((error: unknown) => {
        fault ??= { error };
      })
      .finally(() => {
        effects.delete(effect);
        wake();
      });
    effects.add(effect);
  }

  function dropReconciliation(): void {
    reconciliation?.cancel();
    reconciliation = undefined;
  }

  const needsChannel = (step: { action: string }): boolean =>
    channel.rolesOf
      ? readsTalk(step) || firesSchedule(step)
      : !!channel.reconcile && readsTalk(step);

  /**
   * Before the agent or a hook reads the talk, the channel reports what was deleted unnoticed, and
   * before a schedule fires, its owner's roles.
   * Until the channel has done so, the loop takes only the other steps.
   */
  async function decide(): Promise<EngineStep> {
    const wanted = nextStep(journal.state, situation());
    if (wanted.action === "wait") dropReconciliation();
    if (!needsChannel(wanted)) return wanted;
    if (!reconciliation) {
      reconciliation = startReconciliation(conversation);
      if (wanted.action === "hook") await reconciliation.waitAtMost(HOOK_KEEPS_ITS_PLACE);
    }
    if (!reconciliation.isOver()) return nextStep(journal.state, situation(), needsChannel);
    dropReconciliation();
    await journal.append([]);
    return nextStep(journal.state, situation());
  }

  async function takeStep(): Promise<EngineStep> {
    if (hasUnread) {
      hasUnread = false;
      await journal.append([]);
    }
    await conversation.refresh();
    const step = await decide();
    if ("elsewhere" in step) await conversation.recordElsewhere(step.elsewhere);
    if ("entries" in step) await append(step.entries);
    if (step.action === "stop-run") active.run?.stop(step.why ?? "stopping");
    else if (step.action !== "record" && step.action !== "wait") launch(step);
    return step;
  }

  /** Tells `health` how long somebody has waited here. */
  function noteWaiting(staleAt: number): void {
    const askedAt = waitingSince(journal.state);
    if (askedAt === undefined) vitals.waiting.delete(id);
    else
      vitals.waiting.set(id, {
        since: () => Math.max(askedAt, active.run?.heardAt() ?? 0),
        staleAt,
      });
  }

  hold.onRecorded(() => {
    hasUnread = true;
    wake();
  });
  const signals = [abandoned, closing];
  for (const signal of signals) signal.addEventListener("abort", wake);
  let wakeAt: number | undefined = Date.now();
  let housekeeping: boolean | undefined;
  try {
    while (!fault && !abandoned.aborted) {
      const isIdle = effects.size === 0;
      const step = await journal.exclusive(takeStep);
      if (step.action !== "wait") continue;
      noteWaiting(Infinity);
      const waitMs = step.until === undefined ? undefined : step.until - Date.now();
      const isLongWait = waitMs === undefined || waitMs > LONGEST_HELD_WAIT;
      if (isIdle && !reconciliation && (closing.aborted || isLongWait)) {
        ({ until: wakeAt, housekeeping } = step);
        break;
      }
      // During a shutdown, work that is due is left to the next worker, so only an effect wakes us.
      await sleep(closing.aborted && waitMs !== undefined && waitMs <= 0 ? undefined : waitMs);
    }
  } catch (error) {
    fault ??= { error };
  }

  dropReconciliation();
  active.run?.stop("leaving");
  active.compaction?.stop();
  active.backgroundWatch?.abort();
  await Promise.all(effects);
  if (active.run && scope.runs.get(id) === active.run.ended) scope.runs.delete(id);
  for (const signal of signals) signal.removeEventListener("abort", wake);
  scope.asking.delete(id);
  noteWaiting(hold.lost.aborted ? 0 : (wakeAt ?? 0) + TAKEOVER);
  if (hold.lost.aborted) return {};
  if (fault) throw fault.error;
  return { checkpoint: toCheckpoint(journal.state), wakeAt, housekeeping };
}
