import { postgres } from "@turnkeeper/postgres";
import { sqliteInMemory } from "@turnkeeper/sqlite";
import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const CHATS = Array.from({ length: 120 }, (_, chat) => `t:1:${chat}`);
const said = { type: "said", at: 1, reply: 1, text: "hi" };
const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 5 });

async function expectPeopleFirst(store) {
  onTestFinished(() => store.close());
  await store.start({ report() {}, async onForgotten() {} });
  await Promise.all(CHATS.map((id) => store.record(id, "1", said)));
  const [before, stop] = [new AbortController(), new AbortController()];
  const released = new Set();
  async function leaveDue({ conversation }) {
    if (released.add(conversation).size === CHATS.length) before.abort();
    // One of them is the last in line.
    return { wakeAt: Date.now() + (conversation === CHATS[0] ? 50 : 0), housekeeping: true };
  }
  await store.work("t:1", leaveDue, before.signal);

  const served = [];
  let recording: Promise<unknown> | undefined;
  async function serve({ conversation }) {
    served.push(conversation);
    recording ??= Promise.all([CHATS[0], "t:1:new"].map((id) => store.record(id, "2", said)));
    await recording;
    return {};
  }
  const working = store.work("t:1", serve, stop.signal);
  await until(() => expect(new Set(served).size).toBe(CHATS.length + 1));
  stop.abort();
  await working;
  expect(Math.max(served.indexOf(CHATS[0]), served.indexOf("t:1:new"))).toBeLessThan(40);
}

test("on SQLite, people go before housekeeping, all of which still gets done", () =>
  expectPeopleFirst(sqliteInMemory().open()));

test.runIf(postgresForTests("housekeeping on PostgreSQL"))("so they do on PostgreSQL", async () => {
  const server = await startPostgres();
  onTestFinished(server.close);
  await expectPeopleFirst(postgres(server.url));
});
