import type { ModelReply, ModelRequest, Script } from "@turnkeeper/testkit";
import { onTestFinished } from "vitest";
import { createRig, type PlatformName, type Rig, type RigConfig } from "../rig.js";

export async function rigFor(platform: PlatformName): Promise<Rig> {
  const rig = await createRig(platform);
  onTestFinished(rig.close);
  return rig;
}

export async function running(platform: PlatformName, config?: RigConfig): Promise<Rig> {
  const rig = await rigFor(platform);
  await rig.start(config);
  return rig;
}

/** Gives these replies in order, and the last one from then on. */
export function inOrder(...replies: (ModelReply | Script)[]): Script {
  let calls = 0;
  return (request) => {
    const reply = replies[Math.min(calls++, replies.length - 1)] ?? "";
    return typeof reply === "function" ? reply(request) : reply;
  };
}

/** A reply that comes when the test says so. */
export function held(): { reply: Script; release(reply: ModelReply): void } {
  let release = (_: ModelReply): void => {};
  const released = new Promise<ModelReply>((resolve) => {
    release = resolve;
  });
  return { reply: () => released, release };
}

export const never: Script = () => new Promise(() => {});

export const occurrences = (text: string, part: string): number => text.split(part).length - 1;

export function lastRequest({ model }: Rig): ModelRequest {
  const request = model.requests.at(-1);
  if (!request) throw new Error("The model has had no request.");
  return request;
}

export const PIXEL: Buffer = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
