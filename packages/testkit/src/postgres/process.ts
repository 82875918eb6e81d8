import type { ChildProcessByStdio } from "node:child_process";
import type { Readable } from "node:stream";

/** PostgreSQL and PgBouncer refuse to run as root, so root runs them as the user `nobody`. */
export const serverUser = (): { uid: number; gid: number } | undefined =>
  process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

/** Resolves once the server has logged `ready`, and rejects with its log if it ends first. */
export function untilReady(
  child: ChildProcessByStdio<null, null, Readable>,
  name: string,
  ready: string,
): Promise<void> {
  return new Promise((resolve, reject) => {
    let log = "";
    child.stderr.on("data", (chunk) => {
      log = (log + chunk).slice(-10_000);
      if (log.includes(ready)) resolve();
    });
    child.on("error", reject);
    child.on("close", () => reject(new Error(`${name} did not start:\n${log}`)));
  });
}
