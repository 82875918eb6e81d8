import { once } from "node:events";
import { createServer } from "node:net";
import { startTelegram } from "@turnkeeper/testkit";
import { createRecordingInbox } from "@turnkeeper/testkit/contracts";
import { Bot } from "grammy";
import { onTestFinished } from "vitest";
import { telegram } from "../src/index.js";

/** A stand-in with a person and a group, and ways to put channels on it for one test. */
export async function scene(standIn = {}) {
  const tg = await startTelegram(standIn);
  const seen = createRecordingInbox();
  const [ada, group] = [tg.person("Ada"), tg.group()];
  const stops = [];
  onTestFinished(async () => {
    for (const stop of stops) await stop();
    await tg.close();
  });

  const newBot = (client = {}) => new Bot(tg.token, { client: { apiRoot: tg.apiRoot, ...client } });

  function create(options = {}, bot = newBot()) {
    const chats = [group.chat, ada.id];
    const channel = telegram(bot, { chats, receive: "poll", menu: "off", ...options });
    stops.push(channel.stop, () => bot.stop());
    return channel;
  }

  async function listen(options = {}, bot = newBot()) {
    const channel = create(options, bot);
    await channel.listen(seen.connect, seen.report);
    return channel;
  }

  /** Resolves to the next message that is passed on after `act`. */
  function next(act) {
    const known = seen.received.length;
    act();
    return seen.until(() => seen.received[known]);
  }

  const send = (channel, markdown, delivery = {}) =>
    channel.send({ place: group, part: channel.render(markdown)[0], key: "key", ...delivery });

  const reported = (event) => seen.until(() => seen.reports.find((one) => one.event === event));

  return { tg, seen, ada, group, newBot, create, listen, next, send, reported };
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A server that does `onData` to whoever writes to it. Resolves to its host and port. */
export async function serve(onData) {
  const server = createServer((socket) =>
    socket.on("error", () => {}).once("data", () => onData(socket)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

export const breakOff = (socket) =>
  socket.end('HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n{"ok":');

/** A promise that the test settles. */
export function gate() {
  const controls = {};
  controls.passed = new Promise((open, fail) => Object.assign(controls, { open, fail }));
  return controls;
}
