/**
 * A store's contents, as a stream. Each `conversation` row is followed by its `entries` in order
 * and then its `keys`, both in batches. Notes come last.
 */
export type TransferRow =
  | TransferConversation
  /** Each body is `encodeEntry` text. */
  | { kind: "entries"; entries: readonly { seq: number; body: string }[] }
  | { kind: "keys"; keys: readonly string[] }
  | { kind: "note"; channel: string; key: string; value: string };

export interface TransferConversation {
  kind: "conversation";
  conversation: string;
  checkpoint?: { seq: number; state: string } | undefined;
  /** When it has work, in epoch milliseconds; past for work that is waiting. Absent: none. */
  wakeAt?: number | undefined;
  /** It was forgotten, and its files have yet to be erased. */
  erase: boolean;
}

export interface Transferred {
  /** Conversations that were new to the target, or had grown since an earlier copy. */
  copied: number;
  /** Conversations of which the target had everything already. */
  unchanged: number;
  /** Ids under which the target has a different journal. Those were left as they were. */
  conflicts: string[];
}
