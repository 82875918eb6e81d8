// The command of commit 5e5a304 wrote `fixtures/format-2`, once into each store, and was killed.
// - The first group has a bound session, and a fact and a schedule from a turn of Ada and Bob.
// - The second group has a turn whose run had begun.
// - Ada's direct chat has an Always allow rule, and an approval that stays open until 2122.
// Each `*-entries.json` is what that commit read back from its store. Never change these files.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { postgres } from "@turnkeeper/postgres";
import { sqlite } from "@turnkeeper/sqlite";
import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { inOrder, lastRequest, rigFor } from "./support.js";

const fixture = (name) => new URL(`../../fixtures/format-2/${name}`, import.meta.url);

/** Gives the new stand-in the chats as the killed bot left them. Their messages are redelivered. */
async function restoreChats({ chat, ada, bob }, journals) {
  for (const [conversation, journal] of Object.entries(journals)) {
    const place = { chat: conversation.split(":")[2] };
    for (const entry of journal) {
      if (entry.type === "message") {
        const { sender, text } = entry.message;
        chat.say(place, { from: sender.id === ada.id ? ada : bob, text });
      }
      if (entry.type !== "part-ended") continue;
      const { text, buttons = [] } = journal[entry.reply - 1];
      const keys = buttons.map(({ label, value }) => [{ text: label, callback_data: value }]);
      await fetch(`${chat.apiRoot}/bot${chat.token}/sendMessage`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({
          chat_id: place.chat,
          text,
          reply_markup: { inline_keyboard: keys },
        }),
      });
    }
  }
}

async function expectOpensWhole(store, journals) {
  const read = {};
  for (const id of await store.list({ limit: 10 })) read[id] = await store.read(id);
  await store.close();
  // An upgrade may add fields to an entry, but must keep every entry and every stored field.
  expect(read).toMatchObject(journals);
}

async function expectCarriesOn(rig, journals, config) {
  const { chat, model, ada, group, otherGroup } = rig;
  const direct = { chat: ada.id };
  const workspace = join(rig.dir, "shop");
  mkdirSync(workspace);
  for (const name of ["build", "deploy"])
    writeFileSync(join(workspace, `${name}.sh`), `echo ${name} >> ran\n`);
  await restoreChats(rig, journals);
  const question = chat.posts(direct).at(-1);

  const bash = (command) => [{ tool: "Bash", input: { command } }];
  const deploying = inOrder(bash("sh deploy.sh"), bash("sh build.sh"), "Deployed.");
  model.script((request) => {
    if (request.history.includes("Deploy it")) return deploying(request);
    return request.history.includes("Heron") ? "The grey one." : "In Bergen.";
  });
  await rig.start({
    ...config,
    claude: { profiles: { project: { workspace, sandbox: false } } },
    channel: {
      admins: [ada.id],
      chats: [group.chat, otherGroup.chat, { id: ada.id, profile: "project" }],
    },
  });

  // The old button still counts, and the rule lets the second command run without a question.
  expect(await chat.press(question, "Allow", ada)).toBe("Allowed.");
  const newPosts = () =>
    [...rig.texts(direct).slice(3), ...rig.texts(otherGroup)].filter(
      (text) => !text.startsWith("Working"),
    );
  await chat.until(() => newPosts().length >= 2);
  expect(newPosts()).toEqual(["Deployed.", "The grey one."]);
  expect(readFileSync(join(workspace, "ran"), "utf8")).toBe("deploy\nbuild\n");
  await rig.bot.until(() => rig.logged("turn-ended") === 2);
  await rig.bot.until(() => rig.logged("reply-ended") >= rig.logged("reply"));

  // The bound session's file is not in the fixture, so the journal has to supply the history.
  expect(await rig.ask("Where do we meet?")).toEqual(["In Bergen."]);
  expect(lastRequest(rig).history).toMatch(/Good morning.*the capsule.*Morning\..*Both noted\./s);
  expect(lastRequest(rig).history).toContain("The club meets in Bergen");
  expect(await rig.order("/memory")).toMatch(/The club meets in Bergen.*Ada, Bob/);
  expect(await rig.order("/schedules")).toMatch(/2099.*Open the time capsule/);
}

const journalsOf = (store) => JSON.parse(readFileSync(fixture(`${store}-entries.json`), "utf8"));

test("a data folder of format 2 opens whole, and its bot carries on", async () => {
  const rig = await rigFor("telegram");
  const dataDir = join(rig.dir, "data");
  for (const name of ["turnkeeper.db", "turnkeeper.db-wal"])
    cpSync(fixture(name), join(dataDir, name));
  await expectOpensWhole(sqlite(dataDir), journalsOf("sqlite"));
  await expectCarriesOn(rig, journalsOf("sqlite"), {});
});

test.runIf(postgresForTests("PostgreSQL's stored format 2"))(
  "a PostgreSQL database of format 2 opens whole, and its bot carries on",
  async () => {
    const server = await startPostgres();
    onTestFinished(server.close);
    const client = new pg.Client(server.url);
    await client.connect();
    await client.query(readFileSync(fixture("postgres.sql"), "utf8"));
    await client.end();
    await expectOpensWhole(postgres(server.url), journalsOf("postgres"));
    const rig = await rigFor("telegram");
    await expectCarriesOn(rig, journalsOf("postgres"), { database: server.url });
  },
);
