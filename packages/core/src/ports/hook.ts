import type { Address } from "../chat/address.js";

/** Acts on finished sessions. A crash can repeat a call, so a repeat must change nothing. */
export interface Hook {
  /** The name is journalled, to tell which hooks have run. */
  readonly name: string;
  /** The folder in which the hook writes what was said. No `knowledge` folder may hold it. */
  readonly dataDir?: string | undefined;
  /** Not called for an empty session. A rejection or a timeout is reported and retried. */
  sessionEnded(session: EndedSession, call?: { signal: AbortSignal }): Promise<void>;
  /** Erases all that the hook wrote for a conversation. */
  forget?(address: Address, call?: { signal: AbortSignal }): Promise<void>;
  /**
   * Some of a session's text was erased, and `lines` is what is left, which may be nothing. Takes
   * the rest out of what the hook wrote for that session, if it wrote anything on this machine.
   */
  sessionErased?(session: ErasedSession, call?: { signal: AbortSignal }): Promise<void>;
  /** Erases what the hook wrote of the talk before `before`, which is in epoch milliseconds. */
  expire?(address: Address, before: number, call?: { signal: AbortSignal }): Promise<void>;
}

export interface EndedSession {
  address: Address;
  /** Unique within the conversation. */
  id: number;
  reason: "new" | "reset" | "idle" | "daily";
  /** The IANA zone to write dates in. */
  timeZone: string;
  /** What people said and what the chat received, in order. */
  lines: readonly SpokenLine[];
}

export interface ErasedSession extends EndedSession {
  /** Where the erased lines stood. The erased text itself is no longer known. */
  gaps: readonly Gap[];
}

export interface Gap extends Pick<SpokenLine, "role" | "at"> {
  /** The erased line came just before `lines[index]`. */
  index: number;
  /** Only some items of an album were erased, and `lines[index]` is the rest of that album. */
  partial: boolean;
}

export interface SpokenLine {
  role: "user" | "assistant";
  speaker?: string | undefined;
  /** The text has a label such as `[image]` for each attachment. */
  text: string;
  /** Epoch milliseconds. */
  at: number;
}
