import * as z from "zod";
import { visibleText } from "../../delivery/visible.js";
import { clip } from "../../text/quote.js";
import { askersOf } from "../calls/record.js";
import { fill } from "../kernel/settings.js";
import { type Decided, type ToolRow, toolError } from "../kernel/tool.js";
import { turnReply } from "../outbox/replies.js";
import { openTurn } from "../turn/state.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { isMuted } from "./state.js";

const inputSchema = z.object({ reason: z.string() });

/** A reason of this length fits in one post with its mentions, on every platform. */
const REASON_CHARS = 500;

/** The ping, the mute and the end of the turn are one append, so no rerun can ping again. */
function handOver(state: State, reason: string, { now: at, policy }: Situation): Decided<NewEntry> {
  const turn = openTurn(state);
  if (isMuted(state) || state.handover.turn === turn.id)
    return {
      result: { text: "People have taken over already, so nobody was pinged.", endsRun: true },
    };
  const notice = turnReply(turn, "notice", fill(policy.notices.handover, { reason }), at);
  const askers = askersOf(turn);
  return {
    result: {
      text: "They were pinged, and your turn is over. You are muted until a person brings you back, so answer as usual when you next get a turn.",
      endsRun: true,
    },
    entries: [
      { type: "handed-over", at, reason, ...askers },
      { ...notice, ping: policy.handover, quotes: askers.requests },
      { type: "muted", at },
      { type: "finalized", at },
    ],
  };
}

export const handoverTool: ToolRow<State, Situation> = {
  name: "handover",
  setting: "handover",
  description:
    "Ping this chat's staff to take over, when you cannot help or a person is needed. It ends your turn, and you stay quiet here until they bring you back.",
  inputSchema: {
    type: "object",
    properties: {
      reason: { type: "string", description: "What is needed, in a sentence. The chat sees it." },
    },
    required: ["reason"],
  },
  async run(input, { commit }) {
    const given = visibleText(inputSchema.safeParse(input).data?.reason ?? "").trim();
    if (given === "") return toolError("Nobody was pinged. Say in `reason` what is needed.");
    const reason = clip(given, REASON_CHARS);
    return (await commit((state, situation) => handOver(state, reason, situation))).result;
  },
};
