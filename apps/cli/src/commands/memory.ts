import type { TranscriptMessage } from "@turnkeeper/core";
import { formatMessage } from "@turnkeeper/core/internal";
import { type RowFault, readAllMessages, readRecentMessages } from "@turnkeeper/session-memory";
import { MAX_ROW_BYTES } from "@turnkeeper/session-memory/internal";
import { plural, print, showControls } from "../output.js";

export interface MemoryOptions {
  last?: number;
  all?: boolean;
  json?: boolean;
  sentOnly?: boolean;
}

type Messages = Iterable<TranscriptMessage> | AsyncIterable<TranscriptMessage>;

const DEFAULT_LAST = 15;
const PLACES_SHOWN = 5;
const BATCH_CHARACTERS = 64 * 1024;

const FAULTS: Readonly<Record<RowFault["reason"], (rows: string) => string>> = {
  corrupt: (rows) => `skipped ${rows} (corrupt, torn or of an unknown form)`,
  oversized: (rows) => `skipped ${rows} (over the limit of ${MAX_ROW_BYTES / 2 ** 20} MiB)`,
  "not-utf8": (rows) => `replaced bytes that are not UTF-8 in ${rows}`,
};

/** Nothing is written before the first read succeeds, so a refused file leaves stdout empty. */
async function* render(file: string, messages: Messages, json: boolean): AsyncGenerator<string> {
  let batch = "";
  let isFirst = true;
  for await (const message of messages) {
    const { role, text } = message;
    if (json) batch += `${isFirst ? "[" : ","}\n  ${JSON.stringify(message)}`;
    else batch += `${formatMessage({ role, text })}\n`;
    isFirst = false;
    if (batch.length < BATCH_CHARACTERS) continue;
    yield process.stdout.isTTY && !json ? showControls(batch) : batch;
    batch = "";
  }
  if (isFirst) process.stderr.write(`${file} has no messages in its current session.\n`);
  if (json) yield `${batch}${isFirst ? "[" : "\n"}]\n`;
  else yield process.stdout.isTTY ? showControls(batch) : batch;
}

/** `turnkeeper memory`: prints a transcript file's clean reading. */
export async function memory(file: string, options: MemoryOptions): Promise<void> {
  const { last = DEFAULT_LAST, all, json = false, sentOnly } = options;
  const faults = new Map<RowFault["reason"], { count: number; offsets: number[] }>();
  const onFault = ({ reason, offset }: RowFault): void => {
    const { count, offsets } = faults.get(reason) ?? { count: 0, offsets: [] };
    faults.set(reason, { count: count + 1, offsets: [offset, ...offsets].slice(0, PLACES_SHOWN) });
  };
  const messages = all
    ? readAllMessages(file, { sentOnly, onFault })
    : await readRecentMessages(file, last, { sentOnly, onFault });
  await print(render(file, messages, json));
  for (const [reason, { count, offsets }] of faults) {
    const places = `at byte ${offsets.join(", ")}${count > offsets.length ? ", …" : ""}`;
    process.stderr.write(`${file}: ${FAULTS[reason](plural(count, "row"))}, ${places}\n`);
  }
}
