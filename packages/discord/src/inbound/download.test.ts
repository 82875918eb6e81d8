import { Fault } from "@turnkeeper/core/adapter";
import { expect, it } from "vitest";
import { setScene } from "../../test/scene.js";

async function sceneWithFile() {
  const scene = await setScene();
  const channel = await scene.start();
  const files = [{ name: "a.txt", mimeType: "text/plain", data: Buffer.from("inside") }];
  const id = scene.chat.say(scene.group, { from: scene.ada, text: "", files });
  const [file] = (await scene.heard(id)).message.attachments ?? [];
  if (!file) throw new Error("No file arrived.");
  const faultOf = async (maxBytes = 6, signal?: AbortSignal) => {
    const error = await channel
      .download({ ...file, bytes: undefined }, maxBytes, signal)
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Fault);
    return [error.kind, error.waitMs];
  };
  return { ...scene, id, faultOf };
}

it("tells the faults of a download that a retry can mend from the others", async () => {
  const { chat, faultOf } = await sceneWithFile();
  expect(await faultOf(5)).toEqual(["permanent", undefined]);
  expect(await faultOf(6, AbortSignal.abort())).toEqual(["passing", undefined]);
  for (const [fault, expected] of [
    [{ status: 429, seconds: 7 }, ["passing", 7000]],
    [{ status: 503 }, ["passing", undefined]],
    ["cut", ["passing", undefined]],
    [{ status: 400 }, ["permanent", undefined]],
  ] as const) {
    chat.sabotageDownloads(() => fault);
    expect(await faultOf()).toEqual(expected);
  }
});

it("tells them apart while it renews an expired link too", async () => {
  const { chat, group, id, faultOf } = await sceneWithFile();
  chat.expireLinks();
  chat.intercept(() => 429);
  expect(await faultOf()).toEqual(["passing", 1000]);
  chat.intercept(undefined);
  chat.remove(group, id);
  expect(await faultOf()).toEqual(["permanent", undefined]);
});
