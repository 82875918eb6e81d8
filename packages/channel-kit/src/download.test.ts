import { expect, it } from "vitest";
import { checkFileSize, readBounded, readDownload } from "./index.js";

it("takes a file of just the limit, and stops reading an endless one", async () => {
  expect(await readDownload(new Response("abc"), 3)).toEqual(Uint8Array.of(97, 98, 99));
  let chunks = 0;
  async function* endless() {
    for (;;) {
      chunks += 1;
      yield new Uint8Array(2);
    }
  }
  await expect(readBounded(endless(), 3)).rejects.toMatchObject({ kind: "permanent" });
  expect(chunks).toBe(2);
  checkFileSize(3, 3);
  expect(() => checkFileSize(4, 3)).toThrow("limit of 3 bytes");
});

it.each([
  [429, { "retry-after": "1.5" }, { kind: "passing", waitMs: 1500 }],
  [503, {}, { kind: "passing", waitMs: undefined }],
  [404, {}, { kind: "permanent" }],
])("takes status %i with %j for %j", async (status, headers, fault) => {
  await expect(readDownload(new Response("", { status, headers }), 9)).rejects.toMatchObject(fault);
});
