import type { Task } from "@turnkeeper/core";
import type { Activity } from "@turnkeeper/core/internal";

/** What one run is doing, on its way to the status post. */
export interface Tracker {
  activity(): Activity | undefined;
  /** `words` are the runner's few words for the call. */
  step(tool: string, words?: string): void;
  tasks(tasks: readonly Task[]): void;
  compacting(isCompacting: boolean): void;
  /** Time spent waiting for a person does not count as work. */
  restart(): void;
  markShown(): void;
  postpone(ms: number): void;
}

/** `isScreened`: `beforeSend` must see the model's words first, so only the tool's name is shown. */
export function createTracker(isScreened: boolean, wake: () => void): Tracker {
  let activity: Activity | undefined;
  function change(news: Partial<Activity>): void {
    const now = Date.now();
    activity = { since: now, shownAt: 0, step: "…", tasks: [], ...activity, ...news, isNews: true };
    wake();
  }
  return {
    activity: () => activity,
    step: (tool, words) => change({ step: (!isScreened && words) || tool }),
    tasks: (tasks) => change({ tasks: isScreened ? [] : tasks }),
    compacting: (isCompacting) => change({ isCompacting }),
    restart(): void {
      if (activity) activity = { ...activity, since: Date.now() };
    },
    markShown(): void {
      if (activity) activity = { ...activity, isNews: false, shownAt: Date.now() };
    },
    postpone(ms: number): void {
      if (activity) activity = { ...activity, shownAt: activity.shownAt + ms };
    },
  };
}
