import { existsSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { kindByName } from "../audit/sources.js";
import { isChatExport } from "./exports/stream.js";
import { isNoteFile } from "./notes.js";

export interface FoundFile {
  path: string;
  /** The path on the command line: the file's own, or that of a folder above it. */
  named: string;
  kind: "note" | "transcript" | "export";
  bytes: number;
}

export interface LeftOut {
  path: string;
  reason: string;
}

export interface Found {
  files: FoundFile[];
  leftOut: LeftOut[];
  /** The folders that are OpenClaw's workspaces. */
  workspaces: string[];
}

/** The files in which OpenClaw and Claude Code keep their prompts. */
const INSTRUCTIONS = /^(agents|boot|bootstrap|claude|heartbeat|identity|soul|tools)\.md$/i;

function isWorkspace(names: readonly string[]): boolean {
  const has = (name: string): boolean => names.some((it) => it.toLowerCase() === name);
  return (
    has("soul.md") || has("user.md") || (has("memory") && (has("memory.md") || has("agents.md")))
  );
}

async function describeFile(path: string, named: string): Promise<FoundFile> {
  const { size: bytes } = await stat(path);
  if (isNoteFile(path)) return { path, named, bytes, kind: "note" };
  // The transcript's reader explains why a file cannot be opened.
  const isExport = await isChatExport(path, path === named).catch(() => false);
  return { path, named, bytes, kind: isExport ? "export" : "transcript" };
}

function reasonToSkipFolder(path: string, name: string, inWorkspace: boolean): string | undefined {
  if (!inWorkspace) return "a subfolder may hold another chat's past; name it to import it";
  if (name === "skills") return "it holds an agent's instructions; name it to import it";
  const isCode = name === "node_modules" || (name !== "memory" && existsSync(join(path, ".git")));
  return isCode ? "it holds a project's code; name it to import it" : undefined;
}

/**
 * Replaces each folder by the notes, transcripts and exports directly in it, and lists what that
 * leaves out. A workspace of OpenClaw also gives the notes in its subfolders.
 */
export async function expandFolders(paths: readonly string[]): Promise<Found> {
  const files = new Map<string, FoundFile>();
  const leftOut: LeftOut[] = [];
  const workspaces: string[] = [];
  const visited = new Set<string>();

  /** Takes what it can of a folder's entry, or gives the reason to leave it out. */
  async function visit(folder: string, name: string, named: string): Promise<string | undefined> {
    const path = join(folder, name);
    const info = await stat(path).catch(() => undefined);
    if (!info) return "it is a broken link, or cannot be read";
    if (name.startsWith(".")) return "it is hidden";
    const inWorkspace = workspaces.includes(named);
    if (info.isDirectory())
      return (
        reasonToSkipFolder(path, name, inWorkspace) ??
        visitFolder(path, named).then(
          () => undefined,
          () => "it cannot be read",
        )
      );
    if (INSTRUCTIONS.test(name)) return "it holds an agent's instructions; name it to import it";
    const file = await describeFile(path, named);
    const isTalk = file.kind === "export" || /^(transcript|database)$/.test(kindByName(name) ?? "");
    if (!info.isFile() || !(isTalk || file.kind === "note"))
      return "it is neither a note nor a chat's transcript";
    if (isTalk && folder !== named) return "it may be another chat's past; name it to import it";
    if (!files.has(resolve(path))) files.set(resolve(path), file);
    return undefined;
  }

  async function visitFolder(folder: string, named: string): Promise<void> {
    // A link can lead back to a folder above it.
    const real = await realpath(folder);
    if (folder !== named && visited.has(real)) return;
    visited.add(real);
    const names = (await readdir(folder)).sort();
    if (folder === named && isWorkspace(names)) workspaces.push(folder);
    for (const name of names) {
      const reason = await visit(folder, name, named);
      if (reason) leftOut.push({ path: join(folder, name), reason });
    }
  }

  for (const path of paths) {
    const info = await stat(path).catch(() => undefined);
    if (!info) throw new Error(`${path} does not exist. Check the path.`);
    if (/\.html?$/i.test(path) && info.isFile())
      throw new Error(`${path} is a web page. Export the chat again, and choose the JSON format.`);
    if (info.isDirectory()) await visitFolder(path, path);
    else files.set(resolve(path), await describeFile(path, path));
  }
  const named = new Set(paths.map((path) => resolve(path)));
  return {
    files: [...files.values()],
    leftOut: leftOut.filter(({ path }) => !named.has(resolve(path))),
    workspaces,
  };
}
