import type { Call } from "./control.js";
import type { CliEvent } from "./messages.js";

/** Takes the events and calls of a turn. */
export interface Listener {
  event(event: CliEvent): void;
  call(call: Call): void;
}

/** Sorts a process's output by turn: a tool such as `Monitor` makes the CLI start turns of its own. */
export interface Turns extends Listener {
  /** Gives `listener` the turn that answers the input with this id. Returns a function that stops this. */
  follow(inputId: string, listener: Listener): () => void;
}

/** How long a call waits for its `tool_use` block. A sandbox's network question never gets one. */
const BLOCK_WAIT_MS = 1000;

export function createTurns(unprompted: Listener): Turns {
  let followed: { inputId: string; listener: Listener } | undefined;
  let owner = unprompted;
  /** The ids of the running turn's `tool_use` blocks. */
  const blocks = new Set<string | undefined>();
  /** A call can arrive before its block and the text before that, so it is held until its block comes. */
  const held = new Map<Call, NodeJS.Timeout>();

  function pass(call: Call): void {
    clearTimeout(held.get(call));
    held.delete(call);
    owner.call(call);
  }

  function handTo(next: Listener): void {
    for (const call of held.keys()) pass(call);
    blocks.clear();
    owner = next;
  }

  return {
    follow(inputId: string, listener: Listener): () => void {
      followed = { inputId, listener };
      return () => {
        followed = undefined;
        owner = unprompted;
        handTo(unprompted);
      };
    },

    event(event: CliEvent): void {
      if (event.type === "command_lifecycle") {
        if (event.state === "started" && followed && event.command_uuid === followed.inputId)
          handTo(followed.listener);
      } else if (event.type === "result") {
        const answers = followed && event.user_message_uuids?.includes(followed.inputId);
        // A process that cannot start says why in a result that answers no input.
        const refuses = event.startup_failure_reason || event.resume_failed;
        (followed && (answers || refuses) ? followed.listener : unprompted).event(event);
        if (owner === unprompted) handTo(unprompted);
      } else {
        owner.event(event);
        if (event.type !== "assistant") return;
        for (const { type, id } of event.message.content) if (type === "tool_use") blocks.add(id);
        for (const call of held.keys()) if (blocks.has(call.blockId)) pass(call);
      }
    },

    call(call: Call): void {
      if (!call.blockId || blocks.has(call.blockId)) owner.call(call);
      else held.set(call, setTimeout(pass, BLOCK_WAIT_MS, call));
    },
  };
}
