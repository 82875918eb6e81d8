import { expect, test } from "vitest";
import { settleTurn } from "./settle.js";

const base = { inboundEventKind: "user_request", sends: [], finalText: "" };
const auto = { ...base, sourceReplyDeliveryMode: "automatic" };
const tool = { ...base, sourceReplyDeliveryMode: "message_tool_only" };
const nudged = { ...tool, nudged: true };
const room = { ...auto, inboundEventKind: "room_event" };
const sends = [{ text: "On  it" }];
const final = [{ text: "Done", final: true }];

test.each([
  [{ ...auto, sends: final, finalText: "More" }, "done final-send"],
  [{ ...tool, sends: final, finalText: "More" }, "done final-send"],
  [{ ...room, finalText: "Aside" }, "done room-event"],
  [room, "done room-event"],

  [{ ...tool, sends }, "done sent"],
  [{ ...tool, sends, finalText: "On\nit" }, "done sent"],
  [{ ...tool, sends: [...sends, { text: "Yes" }], finalText: "On it Yes" }, "done sent"],
  [{ ...tool, sends, finalText: "NO_REPLY" }, "done sent"],
  [{ ...tool, sends, finalText: "42" }, "nudge private-final"],
  [{ ...tool, sends, lastText: "42" }, "nudge private-final"],
  [{ ...tool, finalText: "42" }, "nudge private-final"],
  [tool, "nudge no-answer"],
  [{ ...tool, sends: [{ text: "NO_REPLY", final: true }] }, "nudge no-answer"],
  [{ ...nudged, finalText: "42" }, "post text-after-nudge 42"],
  [{ ...nudged, finalText: "42", postPlainText: false }, "notice no-answer"],
  [{ ...nudged, sends, finalText: "42", postPlainText: false }, "done sent"],
  [nudged, "notice no-answer"],

  [{ ...auto, finalText: "42", lastText: "41" }, "post final-text 42"],
  [{ ...auto, sends, finalText: "42" }, "post final-text 42"],
  [{ ...auto, sends, finalText: "On it" }, "done sent"],
  [{ ...auto, lastText: "42" }, "post last-text 42"],
  [{ ...auto, sends, lastText: "42" }, "done sent"],
  [{ ...auto, finalText: "NO_REPLY", lastText: "musing" }, "nudge no-answer"],
  [{ ...auto, nudged: true }, "notice no-answer"],
])("%j: %s", (turn, settlement) => {
  expect(Object.values(settleTurn(turn)).join(" ")).toBe(settlement);
});
