import type { ImportedLine } from "@turnkeeper/auto-reply";

/** A batch is one transaction. Larger ones are quicker, but make a running bot's writes wait. */
const BATCH_LINES = 5000;
const BATCH_CHARS = 2_000_000;

export interface Batcher {
  add(lines: readonly ImportedLine[]): Promise<void>;
  flush(): Promise<void>;
}

export function createBatcher(write: (lines: ImportedLine[]) => Promise<void>): Batcher {
  const batch: ImportedLine[] = [];
  let chars = 0;
  async function flush(): Promise<void> {
    chars = 0;
    if (batch.length > 0) await write(batch.splice(0));
  }
  return {
    flush,
    async add(lines: readonly ImportedLine[]): Promise<void> {
      for (const line of lines) {
        const fullness = Math.max(batch.length / BATCH_LINES, chars / BATCH_CHARS);
        // Two equal lines of one moment count as two only within a batch, so a moment is kept whole.
        if (fullness >= (line.at === batch.at(-1)?.at ? 2 : 1)) await flush();
        batch.push(line);
        chars += line.text.length;
      }
    },
  };
}
