import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Store, StoreStart } from "@turnkeeper/core";
import { describeError } from "@turnkeeper/core/adapter";
import { conversationIds } from "@turnkeeper/core/internal";
import type { PostgresStore } from "@turnkeeper/postgres";
import { type SqliteStore, sqlite } from "@turnkeeper/sqlite";

// `migrate` keeps the SQLite file, as the operator's way back. While that file is in the data
// folder, PostgreSQL must have its conversations, and what is erased there is erased in the file too.

const PAGE = 500;
const COMPARED = "compared-with-postgres";

async function isMigrated(old: Store, current: PostgresStore): Promise<boolean> {
  const missing = new Set<string>();
  for await (const id of conversationIds(old)) missing.add(id);
  if (await current.exists()) for await (const id of conversationIds(current)) missing.delete(id);
  return missing.size === 0;
}

/** Changes or removes each entry of the old journal that has been changed or removed since. */
async function copyErasures(current: Store, old: SqliteStore, id: string): Promise<void> {
  // Entries past the end of PostgreSQL's journal were never copied, so they were not erased either.
  const [newest] = await current.read(id, { newestFirst: true, limit: 1 });
  const before = (newest?.seq ?? 0) + 1;
  for (let after = 0; ; ) {
    const page = await old.read(id, { after, before, limit: PAGE });
    const last = page.at(-1);
    if (!last) return;
    const entries = await current.read(id, { after, before: last.seq + 1 });
    const bySeq = new Map(entries.map((entry) => [entry.seq, entry]));
    // An entry with another time belongs to another journal, which `migrate` could not copy.
    const parting = page.findIndex(({ seq, at }) => (bySeq.get(seq)?.at ?? at) !== at);
    const changed = (parting < 0 ? page : page.slice(0, parting))
      .filter((entry) => !isDeepStrictEqual(bySeq.get(entry.seq), entry))
      .map(({ seq }) => seq);
    if (changed.length > 0) {
      const files = old.files(id);
      await files.drop((await files.list()).map((file) => file.id));
      const replace = changed.flatMap((seq) => bySeq.get(seq) ?? []);
      await old.rewrite(id, { replace, remove: changed.filter((seq) => !bySeq.has(seq)) });
    }
    if (parting >= 0) return;
    after = last.seq;
  }
}

/** Erasures from before this machine's first start never reach it, so all is compared once. */
async function catchUp(current: Store, old: SqliteStore): Promise<void> {
  const notes = old.notes("turnkeeper");
  if ((await notes.list(COMPARED)).size === 0) {
    for await (const id of conversationIds(old)) await copyErasures(current, old, id);
    await notes.set(COMPARED, "yes");
  }
  await old.purge();
}

function erasingBoth(current: PostgresStore, old: SqliteStore): Store {
  let isStarted = false;
  let isClosed = false;
  return {
    ...current,
    // A started store hears of every erasure, also of those that other nodes make.
    async start(start: StoreStart): Promise<void> {
      await current.start({
        ...start,
        async onForgotten(id: string): Promise<void> {
          await start.onForgotten(id);
          await old.forget(id);
        },
        async onErased(id: string, seq: number): Promise<void> {
          await start.onErased?.(id, seq);
          await copyErasures(current, old, id);
        },
      });
      isStarted = true;
      catchUp(current, old).catch((error: unknown) => {
        if (isClosed) return;
        const message = `Clearing erased text from the old SQLite file failed: ${describeError(error)}`;
        start.report({ level: "warn", event: "forget-failed", message });
      });
    },
    async forget(id: string): Promise<void> {
      await current.forget(id);
      await old.forget(id);
    },
    async finishErasure(id: string, seq: number): Promise<void> {
      await current.finishErasure(id, seq);
      if (!isStarted) await copyErasures(current, old, id);
    },
    purge: old.purge,
    async close(): Promise<void> {
      isClosed = true;
      await Promise.all([current.close(), old.close()]);
    },
  };
}

/**
 * Returns the store to use for a data folder that may still have its SQLite file. If that file has
 * not been migrated, it closes `current` and rejects with the remedy.
 */
export async function withOldSqlite(dataDir: string, current: PostgresStore): Promise<Store> {
  const file = join(dataDir, "turnkeeper.db");
  if (!existsSync(file)) return current;
  const old = sqlite(dataDir);
  const store = erasingBoth(current, old);
  try {
    if (await isMigrated(old, current)) return store;
    throw new Error(
      `"database" is set, but ${file} has conversations that PostgreSQL lacks. Run \`turnkeeper migrate\` to copy them, or move that file away to start without them.`,
    );
  } catch (error) {
    await store.close();
    throw error;
  }
}
