import { describe } from "vitest";
import type { ChatStandIn } from "../chat.js";
import { capabilitiesContract } from "./channel-capabilities.js";
import { receivingContract } from "./channel-receiving.js";
import { type ChannelSetup, openScene } from "./channel-scene.js";
import { sendingContract } from "./channel-sending.js";

export type { Capability, ChannelSetup } from "./channel-scene.js";
export { createRecordingInbox, type RecordingInbox } from "./recording-inbox.js";

/** The suite that every Channel passes. */
export function describeChannel<StandIn extends ChatStandIn>(
  name: string,
  setup: ChannelSetup<StandIn>,
): void {
  describe(`${name} as a Channel`, () => {
    describe("receiving", () => receivingContract(() => openScene(setup)));
    describe("sending", () => sendingContract(() => openScene(setup)));
    describe("optionally", () =>
      capabilitiesContract(() => openScene(setup), setup.supports ?? []));
  });
}
