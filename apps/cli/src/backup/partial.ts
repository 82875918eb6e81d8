import { rmSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";

// A backup is written under a temporary name, so that an interrupted copy cannot pass for a backup.

/** The number is the id of the process that writes the folder. */
const PARTIAL_NAME = /\.partial-(?:(\d+)-)?\w{6}$/;
const BACKUP_CONTENT = /^(turnkeeper\.(db|dump).*|terminal|memory|notes|agents)$/;
/** No backup takes this long, so by then its process id belongs to another program. */
const LONGEST_BACKUP_MS = 86_400_000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function isAnotherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return Object(error).code === "EPERM";
  }
}

async function isAbandoned(path: string): Promise<boolean> {
  const match = PARTIAL_NAME.exec(path);
  if (!match || !(await readdir(path)).every((name) => BACKUP_CONTENT.test(name))) return false;
  if (match[1] && !isAnotherProcess(Number(match[1]))) return true;
  return Date.now() - (await stat(path)).mtimeMs > LONGEST_BACKUP_MS;
}

/** Removes what killed backups have left in `parent`, whatever their names were to be. */
async function removeAbandoned(parent: string): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) {
    const path = join(parent, name);
    // A folder that cannot be read is another user's.
    if (await isAbandoned(path).catch(() => false))
      await rm(path, { recursive: true, force: true });
  }
}

/** Gives `write` a private folder beside `folder`, and removes it unless `write` has renamed it. */
export async function withPartialFolder(
  folder: string,
  write: (partial: string) => Promise<void>,
): Promise<void> {
  await mkdir(dirname(folder), { recursive: true });
  await removeAbandoned(dirname(folder));
  const partial = await mkdtemp(`${folder}.partial-${process.pid}-`);
  const remove = (): void => rmSync(partial, { recursive: true, force: true, maxRetries: 3 });
  const removeAndEnd = (signal: NodeJS.Signals): void => {
    remove();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, removeAndEnd);
  try {
    await write(partial);
  } finally {
    for (const signal of SIGNALS) process.off(signal, removeAndEnd);
    remove();
  }
}
