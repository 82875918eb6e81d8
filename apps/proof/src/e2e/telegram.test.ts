import { once } from "node:events";
import { createServer } from "node:net";
import { startCommand } from "@turnkeeper/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { MAIN } from "../rig.js";
import { startProxy } from "./proxy.js";
import { lastRequest, PIXEL, rigFor, running } from "./support.js";

/** A rig whose Telegram has a name that only the proxy resolves. */
async function behindProxy() {
  const [rig, proxy] = [await rigFor("telegram"), await startProxy()];
  const apiRoot = rig.chat.apiRoot.replace("127.0.0.1", "telegram.invalid");
  rig.configure({ channel: { apiRoot } });
  const start = (command, env) => startCommand(MAIN, [command], { cwd: rig.dir, env });
  return { rig, proxy, start, host: new URL(apiRoot).host };
}

test("the model sees what was struck through", async () => {
  const rig = await running("telegram");
  const entities = [
    { type: "strikethrough", offset: "@turnkeeper_bot buy milk ".length, length: 4 },
  ];
  await rig.ask("buy milk eggs", { entities });
  const request = JSON.stringify(lastRequest(rig));
  expect(request).toContain("buy milk ~~eggs~~");
});

describe("behind a proxy", () => {
  test("the bot receives, downloads and answers", async () => {
    const { rig, proxy, start, host } = await behindProxy();
    const bot = start("run", { HTTP_PROXY: proxy.url });
    onTestFinished(() => bot.end());
    rig.say("look", { files: [{ name: "a.png", mimeType: "image/png", data: PIXEL }] });
    await rig.chat.until(() => rig.texts().includes("Fine."));
    expect(JSON.stringify(lastRequest(rig))).toContain(PIXEL.toString("base64"));
    expect(proxy.hosts).toContain(host);
    expect(await bot.end()).toMatchObject({ code: 0, stderr: "" });
  });

  test("one that hangs up is asked once, and named", async () => {
    const { start } = await behindProxy();
    let asked = 0;
    const server = createServer((socket) => {
      asked += 1;
      socket.once("data", () => socket.end());
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const HTTP_PROXY = `http://127.0.0.1:${server.address().port}`;
    const { stdout } = await start("doctor", { HTTP_PROXY }).exited;
    expect(stdout).toContain("No connection to Telegram: the proxy failed");
    // One request is for Telegram, and one for the API key.
    expect(asked).toBe(2);
  });

  test("doctor goes through it, or around it as NO_PROXY says", async () => {
    const { rig, proxy, start } = await behindProxy();
    const doctor = async (env) => {
      const { stdout, stderr } = await start("doctor", env).exited;
      return stdout + stderr;
    };
    const bare = proxy.url.replace("http://", "");
    expect(await doctor({ http_proxy: bare })).toContain("The bot is @turnkeeper_bot");

    proxy.hosts.length = 0;
    rig.configure();
    const around = { HTTP_PROXY: proxy.url, NO_PROXY: "example.invalid, 127.0.0.1" };
    expect(await doctor(around)).toContain("The bot is @turnkeeper_bot");
    expect(proxy.hosts).toEqual([]);

    const refused = await doctor({ HTTPS_PROXY: "socks5://ada:hunter2@127.0.0.1:1" });
    expect(refused).toMatch(/HTTPS_PROXY.*SOCKS/);
    expect(refused).not.toContain("hunter2");
  });
});
