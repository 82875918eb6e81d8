import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { kindByName } from "../audit/sources.js";

export interface LeftOut {
  path: string;
  reason: string;
}

export const isNoteFile = (path: string): boolean => /\.(md|markdown|txt)$/i.test(path);

/** The files in which OpenClaw and Claude Code keep their prompts. */
const INSTRUCTIONS = /^(agents|boot|bootstrap|claude|heartbeat|identity|soul|tools)\.md$/i;

async function reasonToLeaveOut(path: string, name: string): Promise<string | undefined> {
  const info = await stat(path).catch(() => undefined);
  if (!info) return "it is a broken link, or cannot be read";
  if (name.startsWith(".")) return "it is hidden";
  if (info.isDirectory()) return "a subfolder may hold another chat's past; name it to import it";
  if (INSTRUCTIONS.test(name)) return "it holds an agent's instructions; name it to import it";
  const kind = kindByName(name);
  const isImportable = isNoteFile(name) || kind === "transcript" || kind === "database";
  return info.isFile() && isImportable ? undefined : "it is neither a note nor a chat's transcript";
}

/** Replaces each folder by the notes and transcripts directly in it, and lists what that leaves out. */
export async function expandFolders(
  paths: readonly string[],
): Promise<{ files: string[]; leftOut: LeftOut[] }> {
  const files = new Map<string, string>();
  const leftOut: LeftOut[] = [];
  for (const path of paths) {
    const info = await stat(path).catch(() => undefined);
    if (!info) throw new Error(`${path} does not exist. Check the path.`);
    if (!info.isDirectory()) {
      files.set(resolve(path), path);
      continue;
    }
    for (const name of (await readdir(path)).sort()) {
      const child = join(path, name);
      const reason = await reasonToLeaveOut(child, name);
      if (reason) leftOut.push({ path: child, reason });
      else files.set(resolve(child), child);
    }
  }
  const named = new Set(paths.map((path) => resolve(path)));
  return {
    files: [...files.values()],
    leftOut: leftOut.filter(({ path }) => !named.has(resolve(path))),
  };
}
