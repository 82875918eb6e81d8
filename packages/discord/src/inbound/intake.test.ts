import { Events } from "discord.js";
import fc from "fast-check";
import { expect, it } from "vitest";
import { gate, newClient, setScene } from "../../test/scene.js";

const HISTORY = /^GET \/channels\/\d+\/messages$/;

it("leaves old history alone at a first start, yet loses nothing to a stop right after", async () => {
  const { chat, seen, start, say, group, direct } = await setScene();
  const places = [group, chat.thread(group), direct];
  for (const place of places) say("old", place);
  seen.setLeader(false);
  await (await start()).stop();
  for (const place of places) say("new", place);
  seen.setLeader(true);
  await start();
  await seen.until(() => seen.texts().filter((text) => text === "new").length === 3);
  expect(seen.texts()).toEqual(["new", "new", "new"]);
});

it("pages through a long gap, and offers each message once", async () => {
  const { seen, start, say, heard } = await setScene();
  await (await start()).stop();
  const ids = Array.from({ length: 250 }, (_, n) => say(`missed ${n}`));
  const second = await start();
  ids.push(say("live"));
  await heard(String(ids.at(-1)));
  await seen.until(() => [...seen.notes.values()].includes(String(ids.at(-1))));
  await second.stop();
  await start();
  ids.push(say("after another start"));
  await heard(String(ids.at(-1)));
  expect(seen.offered).toEqual(ids);
});

it("finds threads that began, or began and were archived, during the gap", async () => {
  const { chat, seen, start, say, group } = await setScene();
  await (await start()).stop();
  const threads = Array.from({ length: 103 }, () => chat.thread(group));
  for (const thread of threads) say("in a thread", thread);
  for (const thread of threads.slice(1)) chat.archive(thread);
  say("not ours", chat.thread(chat.group()));
  await start();
  await seen.until(() => seen.received.length >= threads.length);
  expect(new Set(seen.received.map(({ place }) => place))).toEqual(new Set(threads));
});

it("holds a live message behind a gap that it cannot fill yet, also across a restart", async () => {
  const { chat, seen, start, say, heard, direct } = await setScene();
  await (await start()).stop();
  say("missed");
  chat.intercept((request) => (HISTORY.test(request) ? 500 : undefined));
  const client = newClient(chat);
  const second = await start({}, client);
  const arrived = new Promise((resolve) => client.once(Events.MessageCreate, resolve));
  say("live");
  await arrived;
  expect(await seen.until(() => seen.deafness.at(-1))).toMatch(/held up.*500/);
  await second.stop();

  await start();
  await seen.until(() => seen.deafness.at(-1));
  expect(seen.offered).toEqual([]);
  chat.intercept(undefined);
  await heard(say("last"));
  expect(seen.texts()).toEqual(["missed", "live", "last"]);
  await heard(say("direct", direct));
  await seen.until(() => seen.deafness.at(-1) === undefined);
});

it("does not let one stuck conversation hold up another", async () => {
  const { seen, start, say, heard, direct } = await setScene();
  await start();
  const stuck = gate();
  seen.beforeReceive = ({ text }) => (text === "slow" ? stuck.opened : undefined);
  const slow = say("slow");
  await heard(say("quick", direct));
  stuck.open();
  await heard(slow);
  expect(seen.texts()).toEqual(["quick", "slow"]);
});

it.each([
  { resumable: true, sessions: { identified: 1, resumed: 1 } },
  { resumable: false, sessions: { identified: 2, resumed: 0 } },
])(
  "misses nothing when the gateway drops (resumable: $resumable)",
  async ({ resumable, sessions }) => {
    const { chat, seen, start, say, heard } = await setScene();
    await start();
    await heard(say("before"));
    chat.dropGateway({ resumable });
    say("during");
    await chat.until(() => chat.listening());
    await heard(say("after"));
    expect(seen.texts()).toEqual(["before", "during", "after"]);
    expect(chat.sessions()).toEqual(sessions);
    expect(seen.deafness).toEqual([expect.stringContaining("lost"), undefined]);
  },
);

it("reports a chat that it cannot see, and serves the others", async () => {
  const { chat, seen, start, say, heard, group, direct } = await setScene();
  chat.deny(group, ["view"]);
  await start();
  const report = await seen.until(() => seen.reports.find(({ level }) => level === "warn"));
  expect(report.message).toMatch(new RegExp(`${group.chat}.*view the channel`));
  await heard(say("hi", direct));
  expect(seen.deafness).toEqual([]);
});

it("keeps 1,000 messages in order through 100 restarts, takeovers and faults", async () => {
  const { chat, seen, start, say, heard, group, direct } = await setScene();
  const said = new Map([group, direct].map((place) => [place, [] as string[]]));
  const dice = fc.sample(fc.noBias(fc.nat(999)), { seed: 4, numRuns: 5000 });
  let rolls = 0;
  const roll = (sides: number) => Number(dice[rolls++ % dice.length]) % sides;
  let channel = await start();
  chat.intercept((request) => (HISTORY.test(request) && roll(8) === 0 ? 500 : undefined));
  for (let n = 0; n < 1000; n += 1) {
    if (n % 200 === 0) said.set(chat.thread(group), []);
    const [place, ids] = [...said][roll(said.size)] ?? [];
    ids?.push(say(`message ${n}`, place));
    await new Promise((resolve) => setTimeout(resolve, roll(3)));
    if (n % 10 === 0) {
      await channel.stop();
      channel = await start();
    } else if (n % 10 === 3) seen.setLeader(roll(3) > 0);
    else if (n % 10 === 5) seen.setLeader(true);
    else if (n % 30 === 7) chat.dropGateway({ resumable: roll(2) === 0 });
  }
  for (const ids of said.values()) {
    await heard(String(ids.at(-1)));
    const got = seen.received.map(({ message }) => message.id);
    expect(got.filter((id) => ids.includes(id))).toEqual(ids);
  }
});
