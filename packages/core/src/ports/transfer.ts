/**
 * A store's contents, as a stream. Notes come first, so that a copy which has every conversation is
 * complete. Each `conversation` row is followed by its `entries` in order and then its `keys`, both
 * in batches, and its files.
 */
export type TransferRow =
  | TransferConversation
  /**
   * Each body is `encodeEntry` text. `key` is the key that the entry was recorded under, if known.
   */
  | { kind: "entries"; entries: readonly { seq: number; body: string; key?: string | undefined }[] }
  | { kind: "keys"; keys: readonly string[] }
  | { kind: "file"; id: string; at: number; data: Uint8Array }
  | { kind: "note"; channel: string; key: string; value: string };

export interface TransferConversation {
  kind: "conversation";
  conversation: string;
  /** The highest `seq` ever used. This is past the last entry if later ones have been removed. */
  lastSeq?: number | undefined;
  checkpoint?: { seq: number; state: string } | undefined;
  /**
   * When the conversation has work, in epoch milliseconds. Work that waits has a time in the past,
   * and a conversation with no work has none.
   */
  wakeAt?: number | undefined;
  housekeeping?: boolean | undefined;
  /** The conversation was forgotten, and its files have yet to be erased. */
  erase: boolean;
  /** The `seq` of each erasure for which `onErased` has yet to be called. */
  erased?: readonly number[] | undefined;
}

export interface Transferred {
  /** Conversations that were new to the target, or had grown since an earlier copy. */
  copied: number;
  /** Conversations of which the target had everything already. */
  unchanged: number;
  /** Ids under which the target has a different journal. Those were left as they were. */
  conflicts: string[];
}
