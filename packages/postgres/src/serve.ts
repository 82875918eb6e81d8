import { backoff, type Hold, type Release } from "@turnkeeper/core/adapter";
import type { Context } from "./cluster/context.js";
import type { Eraser } from "./cluster/erasures.js";
import { createHold } from "./cluster/hold.js";
import type { Job } from "./cluster/jobs.js";
import type { Lease } from "./cluster/leases.js";
import { isPermanent } from "./damage.js";

export type Holder = (hold: Hold) => Promise<Release>;

/** One call of `work`. */
export interface Subscription {
  channel: string;
  holder: Holder;
  stop: AbortSignal;
}

/** Takes one job from its claim to its release. Resolves to when it next wakes. */
export async function serve(
  context: Context,
  erase: Eraser,
  { holder, stop }: Subscription,
  job: Job,
  lease: Lease,
): Promise<number | undefined> {
  const { holds, holders, damage, warn } = context;
  const { name } = job;
  const control = createHold(context, job, lease);

  async function run(): Promise<{ release: Release; failures?: number }> {
    const handBack = { release: { wakeAt: 0 } };
    let hold: Hold | undefined;
    try {
      for (const erasure of job.erasures) await erase(erasure);
      hold = await control.open();
      // A claim that was under way when it was set aside can still bring it here.
      if (stop.aborted || hold.lost.aborted || damage.setAside.has(name)) return handBack;
      const done = holder(hold);
      holders.set(name, Promise.allSettled([done]));
      return { release: await done };
    } catch (error) {
      if (isPermanent(error)) {
        damage.note(name, error);
        damage.setAside.add(name);
        return handBack;
      }
      if (hold?.lost.aborted) return handBack;
      warn("holder-failed", "Work on a conversation failed", error, name);
      const failures = job.failures + 1;
      return { release: { wakeAt: Date.now() + backoff(failures) }, failures };
    } finally {
      holders.delete(name);
    }
  }

  holds.set(name, control);
  try {
    const { release, failures } = await run();
    await control.end(release, failures);
    return release.wakeAt;
  } catch (error) {
    warn("store-failed", "Releasing a conversation failed", error, name);
    return undefined;
  } finally {
    holds.delete(name);
  }
}
