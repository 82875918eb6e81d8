import * as z from "zod";
import type { Sender } from "../../chat/message.js";
import type { AnyEntry } from "./entry.js";
import type { Step } from "./step.js";

export interface CommandInfo {
  name: string;
  description: string;
  /** The name of the command's one optional argument. */
  argument?: string;
}

export const commandSchema = z.object({
  name: z.string(),
  argument: z.string(),
  /** The roles of the person whom the argument names. */
  roles: z.array(z.string()).optional(),
});

/** One use of a chat command, with all that a decision about that use needs. */
export interface CommandCall<State, Situation> {
  request: { seq: number; id: string; sender: Sender; command: z.infer<typeof commandSchema> };
  state: State;
  situation: Situation;
}

export interface CommandRow<State, Situation> extends CommandInfo {
  /** What the argument looks like. By default it is one word. */
  pattern?: RegExp;
  /** When the command is sent in reply to somebody, that person's id is its argument. */
  takesQuotedSender?: true;
  /** Answers a call that changes nothing. Anyone may make such a call, and it skips the queue. */
  show?(call: CommandCall<State, Situation>): string | undefined;
  /**
   * Carries out any other call, once the sender's rights are checked. A result of `undefined` means
   * that the call has to wait.
   */
  perform?(call: CommandCall<State, Situation>): Step<AnyEntry> | undefined;
  /** The people and roles who may use the command in this chat as an admin does. */
  delegates?(call: CommandCall<State, Situation>): readonly string[];
  /** Whether the sender may perform the call without being an admin. */
  allows?(call: CommandCall<State, Situation>): boolean;
  /** Whether the command is of any use in this chat. `/help` leaves out a command that is not. */
  appliesHere?(call: CommandCall<State, Situation>): boolean;
  /** The command is in no menu, and not in `/help`. */
  unlisted?: true;
  /** The command is for admins alone, also in a bot that has no admins. */
  grantsRights?: true;
  /** The command is performed ahead of the queue. */
  urgent?: true;
  /** The command does not wait for an open turn. With no turn open, it keeps its place in the queue. */
  passesTurn?: true;
  /** If an earlier reply keeps failing, the command drops that reply instead of waiting for it. */
  unblocks?: true;
}

/** The last word of an argument such as "cancel s12ab34c". */
export const namedId = ({ request }: CommandCall<unknown, unknown>): string =>
  request.command.argument.split(/\s+/).at(-1)?.toLowerCase() ?? "";
