import { expect, test } from "vitest";
import { stripInboundMetadata } from "../transcript/index.js";
import {
  MESSAGE_TOOL_ONLY_DELIVERY_HINT as HINT,
  ROOM_EVENT_DIRECTIVE,
  resolvePerTurnDeliveryDirective,
} from "./directive.js";

test.each([
  ["user_request", "message_tool_only", HINT],
  ["user_request", "automatic", undefined],
  ["user_request", undefined, undefined],
  ["room_event", "message_tool_only", ROOM_EVENT_DIRECTIVE],
  ["room_event", "automatic", ROOM_EVENT_DIRECTIVE],
  [undefined, "message_tool_only", undefined],
])("%s under %s", (inboundEventKind, sourceReplyDeliveryMode, directive) => {
  expect(resolvePerTurnDeliveryDirective({ inboundEventKind, sourceReplyDeliveryMode })).toBe(
    directive,
  );
});

test.each([HINT, ROOM_EVENT_DIRECTIVE])(
  "a directive is stripped from replayed text",
  (directive) => {
    expect(stripInboundMetadata(`${directive}\n\nBuy oats`)).toBe("Buy oats");
    expect(stripInboundMetadata(`Buy oats\n\n${directive}`)).toBe("Buy oats");
  },
);
