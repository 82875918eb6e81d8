import { parseConversationId } from "@turnkeeper/core";
import { allThenThrow, DEADLINES, supervise } from "../calls/supervise.js";
import type { Services } from "../scope.js";

/** Erases what the runner and the hooks keep of a conversation. One that fails stops no other. */
export function eraseFiles({ runner, hooks, policy }: Services, id: string): Promise<void> {
  const address = parseConversationId(id);
  return allThenThrow([
    supervise("The runner's forget", DEADLINES.close, () => runner.forget(id)),
    ...hooks.map((hook) =>
      supervise(`The forget of hook ${hook.name}`, policy.limits.hookSeconds, (signal) =>
        hook.forget?.(address, { signal }),
      ),
    ),
  ]);
}
