import type { Checkpoint, Entry, Loaded, NewEntry, Release } from "@turnkeeper/core/adapter";
import type { Erasure } from "./eraser.js";

/** What a store gives the scheduler: its conversations that have work, and its erasures. */
export interface Queue {
  /** Names the disk that this worker's files are on. */
  machine: string;
  /** How many conversations this worker may hold at once. */
  maxHolds: number;
  /** Takes a channel's due conversations, oldest first, apart from those that are set aside. */
  claim(channel: string, room: Room): Promise<Claim>;
  /** What this machine has yet to erase of a conversation's files, oldest first. */
  erasures(conversation: string): Promise<Erasure[]>;
  erased(conversation: string, erasure: Erasure): Promise<void>;
  /** Tells other workers that this one has started or stopped on a channel. It never rejects. */
  announce?(): Promise<void>;
}

/** How many conversations a claim may take: in all, and of those how many for housekeeping. */
export interface Room {
  all: number;
  housekeeping: number;
}

export interface Claim {
  jobs: Job[];
  /** When the channel's next conversation is due, in epoch milliseconds. */
  nextAt?: number | undefined;
}

/** A claimed conversation. Nobody else can claim it until it is released or lost. */
export interface Job {
  conversation: string;
  /** The journal's last `seq` at the claim. */
  lastSeq: number;
  /** How many holders in a row have failed. */
  failures: number;
  housekeeping: boolean;
  /** Whether this machine has files of the conversation to erase first. */
  hasErasures: boolean;
  lost: AbortSignal;
  /** Gives the checkpoint, and at most `limit` of the entries after it. */
  load(limit: number): Promise<Loaded>;
  /** Resolves to nothing if the claim is lost. One call is made at a time. */
  append(
    hold: HoldState,
    entries: readonly NewEntry[],
    checkpoint?: Checkpoint,
    signal?: AbortSignal,
  ): Promise<Appended | undefined>;
  release(outcome: Outcome): Promise<void>;
}

export interface HoldState {
  /** The last `seq` that the holder has been given. */
  given: number;
  lost: AbortSignal;
  lose(): void;
}

export interface Appended {
  /** Every entry after `given`: the appended ones, and those recorded meanwhile. */
  entries: Entry[];
  lastSeq: number;
}

export interface Outcome {
  given: number;
  /** Absent if the conversation keeps the work that it was claimed for. */
  release?: Release | undefined;
  /** Above 0 if the holder failed. Entries that it never saw then wait for `wakeAt` too. */
  failures: number;
}
