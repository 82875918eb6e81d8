import { open, readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { parseJson } from "@turnkeeper/core/internal";
import { decodeText } from "@turnkeeper/decoding";
import * as z from "zod";

export interface Source {
  kind: "transcript" | "sessions" | "database";
  path: string;
  bytes: number;
  /** Whether the file was named on the command line, and not just found in a folder. */
  named: boolean;
}

const TRANSCRIPT = /\.jsonl(?:\.(?:reset|deleted)\.[\w.:-]+?)?(?:\.(?:zst|gz))?$/;
const NO_CONVERSATION = /\.(?:trajectory|checkpoint\.[\w-]+)\.jsonl/;
const SKIPPED_FOLDERS: ReadonlySet<string> = new Set(["node_modules", ".git"]);

export function kindByName(name: string): Source["kind"] | undefined {
  if (name === "sessions.json") return "sessions";
  if (name === "openclaw-agent.sqlite") return "database";
  return TRANSCRIPT.test(name) && !NO_CONVERSATION.test(name) ? "transcript" : undefined;
}

/** A file given on the command line may have been renamed, so its first bytes decide its kind. */
export async function kindByContent(path: string): Promise<Source["kind"]> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(256)).finally(() => file.close());
  const head = buffer.toString();
  if (head.startsWith("SQLite format 3")) return "database";
  const isKeyedBySession = /^\s*\{\s*"[^"]*"\s*:\s*\{/.test(head) && !path.includes(".jsonl");
  return basename(path) === "sessions.json" || isKeyedBySession ? "sessions" : "transcript";
}

/** The files to audit, each once. `unreadable` is called for each folder that cannot be listed. */
export async function findSources(
  paths: readonly string[],
  unreadable: (path: string, error: unknown) => void,
): Promise<Source[]> {
  const sources: Source[] = [];
  const seen = new Set<string>();

  async function visit(path: string, named: boolean): Promise<void> {
    const real = await realpath(path).catch(() => undefined);
    if (real === undefined && named) throw new Error(`${path} does not exist. Check the path.`);
    if (real === undefined || seen.has(real)) return;
    const info = await stat(real);
    if (info.isDirectory()) {
      seen.add(real);
      const names = await readdir(path).catch((error): string[] => {
        unreadable(path, error);
        return [];
      });
      // In OpenClaw's state folder, all but `agents` is caches, logs and the agents' own work.
      const isState = names.includes("agents") && names.includes("openclaw.json");
      for (const name of isState ? ["agents"] : names.sort()) {
        if (!SKIPPED_FOLDERS.has(name)) await visit(join(path, name), false);
      }
      return;
    }
    const kind = named
      ? await (info.isFile() ? kindByContent(path) : "transcript")
      : kindByName(basename(path));
    if (!kind) return;
    seen.add(real);
    sources.push({ kind, path, bytes: info.size, named });
  }

  for (const path of paths) await visit(path, true);
  return sources;
}

/** What `openclaw.json` says that bears on an audit. */
export interface Install {
  version: string | undefined;
  toolOnlyGroups: boolean;
}

const readDecoded = async (file: string): Promise<string> => decodeText(await readFile(file)) ?? "";

const setting = (config: string, name: string): string | undefined =>
  new RegExp(`\\b${name}["']?\\s*:\\s*["']([^"']+)`).exec(config)?.[1];

const repliesSchema = z.object({ visibleReplies: z.string().optional() });
const configSchema = z.object({
  messages: repliesSchema.extend({ groupChat: repliesSchema.optional() }),
});

/** Finds the config of the state folder that a file is in: `STATE/agents/ID/FOLDER/FILE`. */
export async function installOf(path: string): Promise<Install> {
  const agents = dirname(dirname(dirname(resolve(path))));
  const file = join(dirname(agents), "openclaw.json");
  const text = basename(agents) === "agents" ? await readDecoded(file).catch(() => "") : "";
  const { messages } = configSchema.safeParse(parseJson(text)).data ?? {};
  return {
    // The file may be JSON5, and the version can be told without parsing that.
    version: setting(text, "lastTouchedVersion"),
    toolOnlyGroups:
      (messages?.groupChat?.visibleReplies ?? messages?.visibleReplies) === "message_tool",
  };
}

/** The entries of a `sessions.json`, by session key. */
export async function readSessions(path: string): Promise<Record<string, unknown>> {
  const value = parseJson(await readDecoded(path));
  const entries = z.record(z.string(), z.unknown()).safeParse(value).data;
  const values = Object.values(entries ?? {});
  const isEntry = (entry: unknown): boolean =>
    typeof entry === "object" &&
    entry !== null &&
    Object.keys(entry).some((key) => /^(?:sessionId|cliSession|claudeCliSessionId)/.test(key));
  if (entries && (values.length === 0 || values.some(isEntry))) return entries;
  throw new Error(
    `${path} is not a whole sessions.json. Give OpenClaw's own: one JSON object, with an entry for each session key.`,
  );
}
