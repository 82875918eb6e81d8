import { filesInUse, HOUR } from "@turnkeeper/core/internal";
import { callStore, retryStore } from "../store/calls.js";
import type { Effect } from "./effect.js";

/** Drops the given files, and old ones that a crash left stored but never journalled. */
export const dropFiles: Effect<"drop-files"> = async (
  { scope, id, journal, abandoned },
  { ids },
) => {
  const storage = scope.store.files?.(id);
  const drop = async (): Promise<void> => {
    const old = ((await storage?.list()) ?? [])
      .filter(({ at }) => at < Date.now() - HOUR)
      .map((it) => it.id);
    await journal.exclusive(() => journal.append([]));
    const inUse = filesInUse(journal.state);
    await storage?.drop([...ids, ...old.filter((it) => !inUse.includes(it))]);
  };
  await retryStore(scope, () => callStore(drop), { giveUp: abandoned, conversation: id });
  return (_, { now: at }) => [{ type: "files-dropped", at, ids }];
};
