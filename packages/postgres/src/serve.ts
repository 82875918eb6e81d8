import type { Hold, Release } from "@turnkeeper/core/adapter";
import { backoff } from "@turnkeeper/core/adapter";
import type { Job } from "pg-boss";
import type { Context } from "./context.js";
import type { Eraser } from "./erasures.js";
import { claim, type Holding } from "./hold.js";
import type { JobData } from "./jobs.js";
import type { Lease } from "./leases.js";

export type Holder = (hold: Hold) => Promise<Release>;

/** One call of `work`. */
export interface Shift {
  channel: string;
  queue: string;
  holder: Holder;
  stop: AbortSignal;
}

/** Takes one fetched job from its claim to its release. Resolves to when it next wakes. */
export async function serve(
  { db, jobs, self, holdings, holders, warn }: Context,
  erase: Eraser,
  { channel, queue, holder, stop }: Shift,
  { data: { conversation, failures = 0 } }: Job<JobData>,
  lease: Lease,
): Promise<number | undefined> {
  async function run(holding: Holding): Promise<{ release: Release; failed?: number }> {
    const handBack = { release: { wakeAt: 0 } };
    let hold: Hold | undefined;
    try {
      if (holding.erasure !== null) await erase(conversation, holding.erasure);
      hold = await holding.open();
      if (stop.aborted || hold.lost.aborted) return handBack;
      const done = holder(hold);
      holders.set(conversation, Promise.allSettled([done]));
      return { release: await done };
    } catch (error) {
      if (hold?.lost.aborted) return handBack;
      warn("holder-failed", "Work on a conversation failed", error, conversation);
      return { release: { wakeAt: Date.now() + backoff(failures + 1) }, failed: failures + 1 };
    } finally {
      holders.delete(conversation);
    }
  }

  try {
    const holding = await claim(db, jobs, self, { channel, conversation }, lease);
    if (!holding) {
      await jobs.boss.deleteJob(queue, lease.job);
      return undefined;
    }
    holdings.set(conversation, holding);
    const { release, failed } = await run(holding);
    await holding.end(release, failed);
    return release.wakeAt;
  } catch (error) {
    warn("store-failed", "Taking or releasing a conversation failed", error, conversation);
    return undefined;
  } finally {
    holdings.delete(conversation);
    lease.drop();
  }
}
