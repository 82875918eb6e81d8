import type { NewEntry, State } from "./machine.js";
import type { Notice } from "./notices.js";
import { answerRequest, type RequestOf } from "./queue/requests.js";
import type { Situation, Step } from "./step.js";
import type { CommandInfo } from "./tables.js";

export interface CommandCall {
  request: RequestOf<"command">;
  state: State;
  situation: Situation;
}

export interface CommandRow extends CommandInfo {
  /** What its argument looks like. By default it is one word. */
  pattern?: RegExp;
  /** Sent in reply to somebody, it has that person's id as its argument. */
  takesQuotedSender?: true;
  /** The answer to a call that changes nothing. Anyone gets it, ahead of the queue. */
  show?(call: CommandCall): Notice | undefined;
  /** Carries out any other call, for an admin and in its turn. Nothing: it must wait. */
  perform?(call: CommandCall): Step | undefined;
  /** Whether the sender may perform it without being an admin. */
  allows?(call: CommandCall): boolean;
  /** It is for admins alone, also where there are none. */
  grantsRights?: true;
  /** It is performed ahead of the queue. */
  urgent?: true;
  /** It does not wait for a reply that keeps failing, but gives that up. */
  unblocks?: true;
}

/** Records what a command did, and answers it. */
export function answer(
  call: CommandCall,
  notice: Notice,
  ...done: NewEntry[]
): Extract<Step, { elsewhere?: unknown }> {
  const { request, situation } = call;
  const why = { command: request.command.name };
  return {
    action: "record",
    entries: [...done, ...answerRequest(request, why, notice, situation)],
  };
}

/** The last word of an argument such as "cancel s12ab34c". */
export const namedId = ({ request }: CommandCall): string =>
  request.command.argument.split(/\s+/).at(-1)?.toLowerCase() ?? "";
