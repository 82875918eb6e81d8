import { parseOptions } from "@turnkeeper/core/adapter";
import { describe } from "vitest";
import * as z from "zod";
import type { ChatStandIn } from "../chat.js";
import { capabilitiesContract } from "./channel-capabilities.js";
import { receivingContract } from "./channel-receiving.js";
import { CAPABILITIES, type ChannelSetup, openScene } from "./channel-scene.js";
import { sendingContract } from "./channel-sending.js";

export type { Capability, ChannelSetup } from "./channel-scene.js";
export { createRecordingInbox, type RecordingInbox } from "./recording-inbox.js";

// A misspelt key or capability would skip its tests in silence.
const setupSchema = z.strictObject({
  start: z.function(),
  create: z.function(),
  replies: z.enum(["quotes", "threads"]).optional(),
  supports: z.array(z.enum(CAPABILITIES)).optional(),
});

/** The suite that every Channel passes. */
export function describeChannel<StandIn extends ChatStandIn>(
  name: string,
  setup: ChannelSetup<StandIn>,
): void {
  parseOptions("describeChannel", setupSchema, setup);
  describe(`${name} as a Channel`, () => {
    describe("receiving", () => receivingContract(() => openScene(setup)));
    describe("sending", () => sendingContract(() => openScene(setup)));
    describe("optionally", () =>
      capabilitiesContract(() => openScene(setup), setup.supports ?? []));
  });
}
