import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describeError } from "@turnkeeper/core/internal";

const isPrivate = (dir: string): boolean => (statSync(dir).mode & 0o077) === 0;

/** Creates the data folder if need be, and keeps it private to its owner. */
export function prepareDataDir(dir: string): void {
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    accessSync(dir, constants.W_OK);
    // The sticky bit marks a shared folder such as /tmp, which must not be made private.
    const isShared = (statSync(dir).mode & 0o1000) !== 0;
    if (isShared) throw new Error("all users share it");
    if (!isPrivate(dir)) chmodSync(dir, 0o700);
  } catch (error) {
    throw new Error(
      `Cannot use ${dir} as the data folder: ${describeError(error)}. Set dataDir to a folder of this user's own.`,
    );
  }
}

/** Names the disk that holds this data folder's CLI sessions. The first call decides the name. */
export function machineId(dir: string): string {
  const file = join(dir, "machine");
  const stored = existsSync(file) ? readFileSync(file, "utf8").trim() : "";
  if (stored) return stored;
  // The SQLite store calls its one machine "local". Keeping that name keeps the CLI's sessions.
  const name = existsSync(join(dir, "turnkeeper.db")) ? "local" : randomUUID();
  writeFileSync(file, `${name}\n`, { mode: 0o600 });
  return name;
}
