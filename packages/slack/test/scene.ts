import { startSlack } from "@turnkeeper/testkit";
import { createRecordingInbox } from "@turnkeeper/testkit/contracts";
import { onTestFinished } from "vitest";
import { slack } from "../src/index.js";

/** A listening channel, with a listed group and Ada's direct chat. */
export async function setScene({ standIn = {}, settings = {} } = {}) {
  const chat = await startSlack(standIn);
  const seen = createRecordingInbox();
  const [ada, bob, group] = [chat.person("Ada"), chat.person("Bob"), chat.group()];
  const { token, appToken, apiRoot } = chat;
  const options = { token, appToken, apiRoot, chats: [{ id: group.chat, ...settings }, ada.id] };
  const channel = slack(options);
  onTestFinished(async () => {
    await channel.stop();
    await chat.close();
  });

  async function start() {
    await channel.listen(seen.connect, seen.report);
    await chat.until(chat.listening);
  }
  async function stop() {
    await channel.stop();
    await chat.until(() => !chat.listening());
  }
  const settled = () => chat.until(() => chat.unacknowledged() === 0);
  const say = (place, text, said = {}) => chat.say(place, { from: ada, text, ...said });
  async function hear(place, text, said = {}) {
    const id = say(place, text, said);
    await settled();
    return seen.received.find(({ message }) => message.id === id);
  }
  let keys = 0;
  const send = (markdown, delivery = {}) =>
    channel.send({
      place: group,
      part: channel.render(markdown)[0],
      key: `${++keys}`,
      ...delivery,
    });
  const under = (thread) => ({ ...group, thread });
  const textsIn = (thread) =>
    seen.received.filter(({ place }) => place.thread === thread).map(({ message }) => message.text);

  await start();
  const steps = { start, stop, settled, say, hear, send, under, textsIn };
  return { chat, seen, channel, options, ada, bob, group, direct: { chat: ada.id }, ...steps };
}
