import { readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;
export const RECURSIVELY = { recursive: true, force: true } as const;

/** The entries of a folder; none if the path is missing or a file. */
export function namesIn(dir: string): string[] {
  try {
    return readdirSync(dir);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return [];
    throw error;
  }
}

export async function removeIn(dir: string, test: (name: string) => boolean): Promise<void> {
  for (const name of namesIn(dir).filter(test)) await rm(join(dir, name), RECURSIVELY);
}
