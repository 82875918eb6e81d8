import { describe, expect, it } from "vitest";
import { freePort, gate, scene } from "../../test/scene.js";

async function hooked() {
  const port = await freePort();
  const webhook = { url: `http://127.0.0.1:${port}/hook`, secret: "s3cret", port };
  return { ...(await scene()), webhook, options: { receive: { webhook } } };
}

describe("a webhook", () => {
  it("receives without the lead, and answers 2xx only once the message is stored", async () => {
    const { tg, seen, listen, options, ada, group } = await hooked();
    seen.setLeader(false);
    const store = gate();
    seen.beforeReceive = () =>
      seen.offered.length === 1 ? Promise.reject(new Error("No.")) : store.passed;
    await listen(options);
    tg.say(group, { from: ada, text: "hi" });
    await seen.until(() => seen.offered.length === 2);
    expect(tg.unconfirmed()).toBe(1);
    store.open();
    await tg.until(() => tg.unconfirmed() === 0);
    expect(seen.texts()).toEqual(["hi"]);
  });

  it("stays set after a stop, so that the next start gets what was said meanwhile", async () => {
    const { tg, seen, listen, options, webhook, ada, group } = await hooked();
    await (await listen(options)).stop();
    for (const text of ["one", "two"]) tg.say(group, { from: ada, text });
    expect(tg.webhook()).toBe(webhook.url);
    await listen(options);
    await tg.until(() => tg.unconfirmed() === 0);
    expect(seen.texts()).toEqual(["one", "two"]);
  });

  it("turns away every request that is not Telegram's", async () => {
    const { seen, listen, options, webhook, group } = await hooked();
    await listen(options);
    const message = {
      message_id: 1,
      date: 1,
      chat: { id: Number(group.chat), type: "group" },
      text: "a",
    };
    const update = JSON.stringify({ update_id: 1, message });
    const post = async ({ url = webhook.url, secret = webhook.secret, body = update }) => {
      const headers = secret ? { "x-telegram-bot-api-secret-token": secret } : {};
      return (await fetch(url, { method: "POST", headers, body })).status;
    };
    expect(await post({ secret: "" })).toBe(401);
    expect(await post({ secret: "wrong" })).toBe(401);
    expect(await post({ url: `${webhook.url}/x` })).toBe(404);
    expect(await post({ body: "{" })).toBe(400);
    expect(await post({ body: update.padEnd(1024 * 1024 + 1) })).toBe(413);
    expect((await fetch(webhook.url)).status).toBe(405);
    expect(seen.texts()).toEqual([]);
    expect(await post({})).toBe(200);
  });

  it("is deaf until Telegram has taken it", async () => {
    const { tg, seen, listen, options, webhook } = await hooked();
    tg.refuse(({ method }) => method === "setWebhook" && { code: 500, description: "Oops" });
    await listen(options);
    tg.refuse(undefined);
    await seen.until(() => seen.deafness.length === 2);
    expect([seen.deafness, tg.webhook()]).toEqual([
      [expect.stringContaining("not set"), undefined],
      webhook.url,
    ]);
  });

  it("rejects a refused url and frees its port; and rejects a port in use", async () => {
    const { listen, options, webhook } = await hooked();
    const insecure = { receive: { webhook: { ...webhook, url: "http://example.com/hook" } } };
    await expect(listen(insecure)).rejects.toThrow("HTTPS");
    await listen(options);
    await expect(listen(options)).rejects.toThrow("Free that port");
  });
});
