import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { breakOff, scene, serve } from "../../test/scene.js";

describe("download", () => {
  async function withFile(client) {
    const all = await scene();
    const { tg, listen, newBot, next, ada, group } = all;
    const channel = await listen({}, newBot(client));
    const files = [{ name: "a.txt", mimeType: "text/plain", data: new Uint8Array(9) }];
    const { message } = await next(() => tg.say(group, { from: ada, text: "", files }));
    return { tg, download: (signal) => channel.download(message.attachments[0], 9, signal) };
  }

  it.each([
    ["getFile", { code: 429, retryAfter: 3 }, { kind: "passing", waitMs: 3000 }],
    ["getFile", { code: 500 }, { kind: "passing" }],
    [
      "getFile",
      { code: 400, description: "the file is temporarily unavailable" },
      { kind: "passing" },
    ],
    ["getFile", { code: 400, description: "file is too big" }, { kind: "permanent" }],
    ["file", { code: 429, retryAfter: 2 }, { kind: "passing", waitMs: 2000 }],
    ["file", { code: 503 }, { kind: "passing" }],
    ["file", { code: 404 }, { kind: "permanent" }],
  ])("takes %s refused with %j for %j", async (method, refusal, fault) => {
    const { tg, download } = await withFile();
    tg.refuse((call) => call.method === method && { description: "No", ...refusal });
    await expect(download()).rejects.toMatchObject(fault);
    tg.refuse(undefined);
    expect(await download()).toHaveLength(9);
  });

  it.each(["no-connection", "bad-gateway"])("takes %s for a passing fault", async (outage) => {
    const { tg, download } = await withFile();
    await tg.outage(outage);
    await expect(download()).rejects.toMatchObject({ kind: "passing" });
  });

  it("takes a file that breaks off for a passing fault", async () => {
    const { tg, create, newBot, ada, group } = await scene();
    tg.say(group, {
      from: ada,
      text: "",
      files: [{ name: "a", mimeType: "a/b", data: new Uint8Array(99) }],
    });
    const buildUrl = (_, token, method) => `${tg.apiRoot}/bot${token}/${method}`;
    const channel = create(
      {},
      newBot({ apiRoot: `http://${await serve(breakOff)}`, buildUrl, fetch }),
    );
    await expect(
      channel.download({ kind: "file", name: "a", ref: "file1" }, 99),
    ).rejects.toMatchObject({ kind: "passing" });
  });

  it("ends on its signal", async () => {
    const { tg, download } = await withFile();
    const caller = new AbortController();
    tg.refuse(({ method }) => void (method === "file" && caller.abort()));
    await expect(download(caller.signal)).rejects.toThrow("cancelled");
  });

  it("stops at the limit when Telegram gives no size", async () => {
    const { tg, listen, newBot, next, ada, group } = await scene();
    const sizeless = async (url, init) => {
      const response = await fetch(url, init);
      return new Response((await response.text()).replaceAll("file_size", "x"), response);
    };
    const channel = await listen({}, newBot({ fetch: sizeless }));
    const files = [{ name: "a.txt", mimeType: "text/plain", data: new Uint8Array(100) }];
    const { message } = await next(() => tg.say(group, { from: ada, text: "", files }));
    expect(await channel.download(message.attachments[0], 100)).toHaveLength(100);
    await expect(channel.download(message.attachments[0], 99)).rejects.toThrow("limit of 99 bytes");
    await expect(channel.download({ kind: "file", name: "a", ref: "gone" }, 9)).rejects.toThrow(
      "invalid file_id",
    );
  });
});

describe("download from a server in --local mode", () => {
  async function local() {
    const localDir = mkdtempSync(join(tmpdir(), "turnkeeper-"));
    onTestFinished(() => rmSync(localDir, { recursive: true }));
    const all = await scene({ localDir });
    /** A channel whose server answers `getFile` with this path, and no size. */
    const naming = (file_path) =>
      all.create(
        {},
        all.newBot({ fetch: async () => Response.json({ ok: true, result: { file_path } }) }),
      );
    return { ...all, localDir, naming };
  }
  const FILE = { kind: "file", name: "a", ref: "file1" };

  it("reads the file from the disk, up to the limit", async () => {
    const { tg, create, naming, localDir, ada, group } = await local();
    const data = Uint8Array.of(1, 2, 3);
    tg.say(group, { from: ada, text: "", files: [{ name: "a", mimeType: "a/b", data }] });
    expect(await create().download(FILE, 3)).toEqual(data);
    const sizeless = naming(join(localDir, tg.token, "documents/file1"));
    await expect(sizeless.download(FILE, 2)).rejects.toThrow("limit of 2 bytes");
  });

  it("reads nothing outside of the bot's folder", async () => {
    const { tg, naming, localDir } = await local();
    writeFileSync(join(localDir, "private"), "private");
    for (const path of [`${localDir}/private`, `${localDir}/${tg.token}/../private`]) {
      await expect(naming(path).download(FILE, 99)).rejects.toThrow("outside of the bot's folder");
    }
  });

  it.each([":", "~"])("keeps a token written with %s out of the error", async (colon) => {
    const { tg, naming, localDir } = await local();
    const channel = naming(join(localDir, tg.token.replace(":", colon), "missing"));
    const { message } = await channel.download(FILE, 99).catch((error) => error);
    expect(message).toContain("ENOENT");
    expect(message).not.toContain(tg.token.split(":")[1]);
  });
});
