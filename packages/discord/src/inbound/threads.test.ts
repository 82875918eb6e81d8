import { Events } from "discord.js";
import { expect, it } from "vitest";
import { gate, newClient, setScene } from "../../test/scene.js";

async function withThreads() {
  const scene = await setScene();
  const { chat, seen, ada, group } = scene;
  seen.inbox.wouldAnswer = async (_, { callsBot }) => callsBot;
  const options = { chats: [{ id: chat.server, threads: true }] };
  return {
    ...scene,
    options,
    ask: (text: string) => chat.say(group, { from: ada, text, mention: true }),
    threadOf: (id: string) => ({ chat: group.chat, thread: id }),
    /** Starts a bot that dies at the first message that it passes on, before or after storing it. */
    async crashing(stores: boolean, act: () => string) {
      const channel = await scene.start(options);
      const [reached, never] = [gate(), new Promise<never>(() => {})];
      const { receive } = seen.inbox;
      seen.inbox.receive = async (place, message) => {
        if (stores) await receive(place, message);
        reached.open();
        await never;
      };
      const id = act();
      await reached.opened;
      await channel.stop();
      seen.inbox.receive = receive;
      return id;
    },
  };
}

it("opens a thread for a question, where the talk goes on without mentions", async () => {
  const { chat, seen, start, options, ask, say, heard, send, threadOf, group } =
    await withThreads();
  let channel = await start(options);
  const question = ask(`why does\nit leak ${"🌧️".repeat(60)}`);
  say("chatter");
  const thread = threadOf(question);
  await heard(question);
  expect(await send(channel, "Rain.", { place: thread, replyTo: question })).toMatchObject({
    outcome: "sent",
  });
  await heard(say("since when?", thread));
  await channel.stop();
  const missed = say("hello?", thread);
  channel = await start(options);
  await heard(missed);
  const theirs = chat.thread(group);
  await heard(say("among us", theirs));

  const inThread = (id?: string) =>
    seen.received
      .filter(({ place }) => place.thread === id)
      .map(({ message }) => [message.callsBot, message.background]);
  expect(inThread(question)).toEqual(Array(3).fill([true, undefined]));
  expect([undefined, theirs.thread].map(inThread)).toEqual(Array(2).fill([[false, undefined]]));
  expect(chat.threads(group)[0]).toEqual({
    place: thread,
    name: `why does it leak ${"🌧️".repeat(27)}…`,
  });
  expect(chat.threads(group)).toHaveLength(2);
});

it("keeps a question ahead of its thread's talk after a crash", async () => {
  const { chat, seen, start, options, crashing, ask, say, heard, threadOf, group } =
    await withThreads();
  const question = await crashing(false, () => ask("why?"));
  // As if the crash had come before the thread was noted.
  seen.notes.delete(`read:opened:${question}`);
  const history = gate();
  chat.intercept((request) =>
    request === `GET /channels/${group.chat}/messages` ? history.opened : undefined,
  );
  const client = newClient(chat);
  await start(options, client);
  const arrived = new Promise((resolve) => client.once(Events.MessageCreate, resolve));
  const more = say("anyone?", threadOf(question));
  await arrived;
  await heard(say("elsewhere", chat.thread(chat.group())));
  history.open();
  await heard(more);
  const inThread = seen.received.filter(({ place }) => place.thread === question);
  expect(inThread.map(({ message }) => [message.id, message.callsBot, message.background])).toEqual(
    [
      [question, true, undefined],
      [more, true, undefined],
    ],
  );
  expect(chat.threads(group)).toHaveLength(1);
});

it.each([
  { denied: [], later: ["threads"], inThread: true },
  { denied: ["threads"], later: [], inThread: false },
] as const)(
  "repeats a question in the same conversation, though permissions changed: %o",
  async ({ denied, later, inThread }) => {
    const { chat, seen, start, options, crashing, ask, say, heard, threadOf, group } =
      await withThreads();
    chat.deny(group, denied);
    const question = await crashing(true, () => ask("why?"));
    chat.deny(group, later);
    await start(options);
    await heard(say("last"));
    expect(seen.offered.filter((id) => id === question)).toHaveLength(2);
    expect(seen.received.map(({ place }) => place)).toEqual([
      inThread ? threadOf(question) : group,
      group,
    ]);
  },
);

it.each([
  ["threads", "Create Public Threads"],
  ["sendInThreads", "Send Messages in Threads"],
] as const)(
  "answers in place without the permission %s, and says so once",
  async (denied, remedy) => {
    const { chat, seen, start, options, ask, heard, group } = await withThreads();
    chat.deny(group, [denied]);
    await start(options);
    for (const text of ["one", "two"]) expect((await heard(ask(text))).place).toEqual(group);
    expect(chat.threads(group)).toEqual([]);
    expect(seen.reports).toMatchObject([{ message: expect.stringContaining(remedy) }]);
  },
);

it("opens threads for questions from the gap, through a fault of Discord's", async () => {
  const { chat, start, options, ask, heard, threadOf } = await withThreads();
  await (await start(options)).stop();
  const questions = [ask("one"), ask("")];
  const faults = [500];
  chat.intercept((request) => (/^POST .*threads$/.test(request) ? faults.pop() : undefined));
  await start(options);
  for (const id of questions) expect((await heard(id)).place).toEqual(threadOf(id));
});

it("takes a question's edit and deletion to its thread", async () => {
  const { chat, seen, start, options, ask, threadOf, group } = await withThreads();
  await start(options);
  const question = ask("at 5?");
  await chat.until(() => chat.threads(group)[0]);
  chat.edit(group, question, "at 7?");
  chat.remove(group, question);
  const place = threadOf(question);
  await seen.until(() => seen.deletions.some((deletion) => deletion.place.thread === question));
  expect(seen.edits).toMatchObject([{ place, message: { text: "at 7?", callsBot: true } }]);
});

it("leaves a forum's posts as they are", async () => {
  const { chat, seen, start, options, heard, ada } = await withThreads();
  const forum = chat.forum();
  await start(options);
  await heard(chat.say(chat.thread(forum), { from: ada, text: "why?", mention: true }));
  expect([chat.threads(forum).length, seen.reports]).toEqual([1, []]);
});
