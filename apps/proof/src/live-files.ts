// A running CLI makes and removes lock folders and temporary files, so what is listed may be gone.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

export const filesUnder = (dir: string): string[] =>
  (unlessGone(() => readdirSync(dir, { withFileTypes: true })) ?? []).flatMap((entry) => {
    const path = join(dir, entry.name);
    if (entry.isDirectory()) return filesUnder(path);
    return entry.isFile() ? [path] : [];
  });

export const textOf = (path: string): string => unlessGone(() => readFileSync(path, "utf8")) ?? "";
