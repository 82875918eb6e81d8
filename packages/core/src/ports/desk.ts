import type { SpokenLine } from "./hook.js";
import type { Workplace } from "./workspaces.js";

/**
 * Lets a person continue a runner's session in the agent's own terminal program, and a chat continue
 * a terminal's. Every method works without the runner's `start`, also beside a running bot.
 */
export interface Desk {
  /**
   * Reserves the conversation for this process, until the returned function is called or the process
   * dies. Rejects, with the remedy, if another process has it.
   */
  reserve(conversation: string): Promise<() => void>;
  /** Whether a living process has the reservation. What a dead one has left running is ended first. */
  isReserved(conversation: string): Promise<boolean>;
  /** Sends SIGTERM to the process that has the reservation, and resolves when its terminal has closed. */
  recall(conversation: string): Promise<void>;
  /**
   * Ends every other process that could write to a reserved conversation's session, and gives the
   * position of the session's end. Rejects, with the remedy, if the session is gone.
   */
  handOver(conversation: string, sessionId: string): Promise<number>;
  /** Runs the program on this process's terminal until it exits or `signal` aborts. Gives its exit code. */
  open(conversation: string, sessionId: string, terminal: Terminal): Promise<number>;
  /**
   * What was said in a session after a position, oldest first. Its start is position 0. If the
   * terminal went on in a new session, those lines follow, each with that session's id.
   */
  read(sessionId: string, from: number): Promise<(SpokenLine & { sessionId?: string })[]>;
  /** Copies a terminal's session for a conversation, and gives the copy's id. Rejects with the remedy. */
  copy(where: Workplace, file: string): Promise<string>;
  /** This user's latest terminal sessions in a profile's project or else in any, newest first. */
  recent(profile: string | undefined): Promise<TerminalSession[]>;
}

export interface Terminal {
  /** The variables of the person's own shell. */
  env: Readonly<Record<string, string | undefined>>;
  signal: AbortSignal;
}

export interface TerminalSession {
  file: string;
  /** When the session was last used, in epoch milliseconds. */
  at: number;
  firstWords: string;
}
