import type { DeliveryMode } from "../chat/settings.js";

export type InboundEventKind = "user_request" | "room_event";

export const MESSAGE_TOOL_ONLY_DELIVERY_HINT: string =
  "Delivery: your final text stays private in this turn, and nobody in the chat will see it. To answer, call the `message` tool, with `final: true` on your last call.";

export const ROOM_EVENT_DIRECTIVE: string =
  "Delivery: nobody addressed you in this turn, so stay silent by default. Only if you have something that the room needs, call the `message` tool; all else that you write stays private.";

/** The line that tells the model how this turn reaches the chat. Automatic delivery needs none. */
export function resolvePerTurnDeliveryDirective(turn: {
  inboundEventKind?: InboundEventKind | undefined;
  sourceReplyDeliveryMode?: DeliveryMode | undefined;
}): string | undefined {
  if (turn.inboundEventKind === "room_event") return ROOM_EVENT_DIRECTIVE;
  return turn.inboundEventKind === "user_request" &&
    turn.sourceReplyDeliveryMode === "message_tool_only"
    ? MESSAGE_TOOL_ONLY_DELIVERY_HINT
    : undefined;
}
