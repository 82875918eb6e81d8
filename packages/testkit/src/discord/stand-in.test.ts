import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { startDiscord } from "./index.js";

async function open() {
  const chat = await startDiscord({ messageContent: false });
  onTestFinished(chat.close);
  const group = chat.group();
  async function call(method: string, path: string, body?: object, token = chat.token) {
    const response = await fetch(`${chat.apiRoot}/v10${path}`, {
      method,
      headers: { authorization: `Bot ${token}`, "user-agent": "DiscordBot (test, 1)" },
      body: JSON.stringify(body),
    });
    return { status: response.status, body: JSON.parse((await response.text()) || "null") };
  }
  async function identify(d: object) {
    const socket = new WebSocket(chat.apiRoot.replace("http", "ws"));
    await once(socket, "message");
    socket.send(JSON.stringify({ op: 2, d: { token: chat.token, intents: 0, ...d } }));
    return socket;
  }
  return { chat, group, call, identify, messages: `/channels/${group.chat}/messages` };
}

it.each([
  [{ content: "x".repeat(2001) }, 50035],
  [{ content: " \n" }, 50006],
  [{ content: "x", nonce: "n".repeat(26) }, 50035],
  [{ content: "x", message_reference: { message_id: "1" } }, 50035],
])("refuses bad post %#", async (form, code) => {
  const { chat, call, messages } = await open();
  expect(await call("POST", messages, form)).toMatchObject({ status: 400, body: { code } });
  expect(chat.posts()).toEqual([]);
});

it("refuses a wrong token, and an intent that is off", async () => {
  const { call, identify } = await open();
  expect((await call("GET", "/users/@me", undefined, "wrong")).status).toBe(401);
  expect((await once(await identify({ token: "wrong" }), "close"))[0]).toBe(4004);
  expect((await once(await identify({ intents: 1 << 15 }), "close"))[0]).toBe(4014);
});

it("drops a repeat only while its nonce is enforced and known", async () => {
  const { chat, call, messages } = await open();
  await call("POST", messages, { content: "first", nonce: "n", enforce_nonce: true });
  await call("POST", messages, { content: "dropped", nonce: "n", enforce_nonce: true });
  await call("POST", messages, { content: "not enforced", nonce: "n" });
  chat.expireNonces();
  await call("POST", messages, { content: "expired", nonce: "n", enforce_nonce: true });
  expect(chat.posts().map(({ text }) => text)).toEqual(["first", "not enforced", "expired"]);
});

it("pages history newest first, and hides content without the intent", async () => {
  const { chat, group, call, messages } = await open();
  const from = chat.person("Ada");
  const [a, b, c, d] = [0, 1, 2, 3].map((n) =>
    chat.say(group, { from, text: "hi", mention: n === 2 }),
  );
  const page = async (query: string) => (await call("GET", `${messages}?${query}`)).body;
  expect(await page(`after=${a}&limit=2`)).toMatchObject([
    { id: c, content: `<@${chat.bot.id}> hi` },
    { id: b, content: "" },
  ]);
  expect(await page(`before=${d}&limit=1`)).toMatchObject([{ id: c }]);
  expect(await page("limit=101")).toMatchObject({ code: 50035 });
});

it("takes one response to an interaction", async () => {
  const { chat, group, call, identify } = await open();
  await call("POST", `/applications/${chat.bot.id}/commands`, { name: "go", description: "Go" });
  const socket = await identify({});
  await once(socket, "message");
  const acknowledged = chat.slash(group, chat.person("Ada"), "go");
  const { id, token } = JSON.parse(String((await once(socket, "message"))[0])).d;
  const respond = () => call("POST", `/interactions/${id}/${token}/callback`, { type: 5 });
  expect((await respond()).status).toBe(204);
  expect((await respond()).body.code).toBe(40060);
  expect(await acknowledged).toBe(true);
});
