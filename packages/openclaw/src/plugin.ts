import { join } from "node:path";
import { dedupeTranscript, type TranscriptMessage } from "@turnkeeper/core";
import { describeError, parseOptions } from "@turnkeeper/core/internal";
import { readRecentMessages, TranscriptError } from "@turnkeeper/session-memory";
import { writeMemoryFile } from "@turnkeeper/session-memory/internal";
import * as z from "zod";

/** The part of OpenClaw's plugin API that this plugin uses. */
export interface PluginApi {
  config: unknown;
  pluginConfig?: unknown;
  logger: { info(message: string): void; warn(message: string): void };
  runtime: { agent: { resolveAgentWorkspaceDir(config: unknown, agentId: string): string } };
  on(hook: "session_end", handler: (event: unknown, context: unknown) => Promise<void>): void;
}

const pluginOptionsSchema = z.strictObject({
  messages: z.int().positive().optional(),
  sentOnly: z.boolean().optional(),
});

const configSchema = z.object({
  agents: z
    .object({ defaults: z.object({ userTimezone: z.string().optional() }).optional() })
    .optional(),
  session: z.object({ store: z.string().optional() }).optional(),
});
const bundledHookSchema = z
  .object({
    hooks: z.object({
      internal: z.object({
        entries: z.object({
          "session-memory": z.object({
            enabled: z.boolean().optional(),
            messages: z.int().positive().optional().catch(undefined),
          }),
        }),
      }),
    }),
  })
  .transform(({ hooks }) => hooks.internal.entries["session-memory"]);

const endSchema = z.object({
  sessionId: z.string(),
  sessionKey: z.string().optional(),
  reason: z.string().optional(),
  sessionFile: z.string().optional(),
  nextSessionId: z.string().optional(),
});
type SessionEnd = z.infer<typeof endSchema>;
const contextSchema = z.object({ agentId: z.string().default("main") });

/** The functions that OpenClaw offers in the versions that keep transcripts in SQLite. */
const storeSchema = z.object({
  loadTranscriptEventsSync: z.function({ input: [z.unknown()], output: z.array(z.unknown()) }),
  resolveStorePath: z.function({ input: [z.string().optional(), z.unknown()], output: z.string() }),
});

/**
 * The reasons for which a session really ends. OpenClaw also reports an end at a shutdown or a
 * compaction, after which the session continues.
 */
const FINAL_REASONS: ReadonlySet<string> = new Set(["new", "reset", "idle", "daily"]);

const isReset = (row: unknown): boolean =>
  typeof row === "object" && row !== null && "type" in row && row.type === "reset";

/**
 * Returns the rows of the session that ended. If the next session keeps the same id, the rows end
 * at the reset that was just written. They start after the previous reset, since anything older is
 * already in the previous memory file.
 */
function endedRows(rows: readonly unknown[], { sessionId, nextSessionId }: SessionEnd): unknown[] {
  const end = nextSessionId === sessionId ? rows.findLastIndex(isReset) : -1;
  const earlier = end < 0 ? rows : rows.slice(0, end);
  return earlier.slice(earlier.findLastIndex(isReset) + 1);
}

function zoneOrDefault(timeZone: string | undefined): string {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    // OpenClaw also falls back to the machine's time zone when the configured one is invalid.
    return zoneOrDefault(undefined);
  }
}

export function register(api: PluginApi, importStore: () => Promise<unknown>): void {
  const options = parseOptions("turnkeeper", pluginOptionsSchema, api.pluginConfig ?? {});
  const bundled = bundledHookSchema.safeParse(api.config).data;
  const { sentOnly, messages: limit = bundled?.messages } = options;
  const config = configSchema.safeParse(api.config).data;
  if (bundled && bundled.enabled !== false) {
    api.logger.warn(
      'The bundled hook writes memory files too. Run "openclaw hooks disable session-memory" to get just one for each session.',
    );
  }

  async function readSession(end: SessionEnd, agentId: string): Promise<TranscriptMessage[]> {
    const { sessionId, sessionKey, sessionFile } = end;
    const store = storeSchema.safeParse(await importStore().catch(() => undefined)).data;
    if (store) {
      const storePath = store.resolveStorePath(config?.session?.store, { agentId });
      const rows = store.loadTranscriptEventsSync({ agentId, sessionId, sessionKey, storePath });
      return dedupeTranscript(endedRows(rows, end), { sentOnly }).slice(-(limit ?? Infinity));
    }
    if (sessionFile === undefined) return [];
    if (!sessionFile.includes(".jsonl")) {
      throw new Error("This version of OpenClaw offers no transcript that the plugin can read.");
    }
    return readRecentMessages(sessionFile, limit ?? Infinity, { sentOnly }).catch((error) => {
      // A session in which nothing was said has no file.
      if (error instanceof TranscriptError && error.code === "missing") return [];
      throw error;
    });
  }

  async function saveSession(event: unknown, context: unknown): Promise<void> {
    const end = endSchema.parse(event);
    if (end.reason === undefined || !FINAL_REASONS.has(end.reason)) return;
    const { agentId } = contextSchema.parse(context);
    const messages = await readSession(end, agentId);
    if (messages.length === 0) return;
    const endedAt = messages.at(-1)?.at ?? Date.now();
    const path = await writeMemoryFile({
      folder: join(api.runtime.agent.resolveAgentWorkspaceDir(api.config, agentId), "memory"),
      conversation: end.sessionKey ?? end.sessionId,
      session: end.sessionId.replace(/\W/g, "").slice(0, 8) || "session",
      reason: end.reason,
      timeZone: zoneOrDefault(config?.agents?.defaults?.userTimezone),
      startedAt: messages[0]?.at ?? endedAt,
      endedAt,
      // A new OpenClaw session is shown the files that are named for the last two days.
      namedAt: endedAt,
      messages,
    });
    api.logger.info(`Turnkeeper saved the session to ${path}`);
  }

  api.on("session_end", (event, context) =>
    saveSession(event, context).catch((error) =>
      api.logger.warn(
        `Turnkeeper wrote no memory file, but the transcript is intact: ${describeError(error)}`,
      ),
    ),
  );
}
