import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { postgres } from "@turnkeeper/postgres";
import { sqlite } from "@turnkeeper/sqlite";
import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { OLD_LINES } from "../recalling.js";
import { lastRequest, rigFor } from "./support.js";

// A bot wrote these in journal format 1 and version 1 of both schemas. They have every type of
// entry, and end with an unsent answer and a waiting message. Never change them: add a folder.
// `schema-2` has the same two stores, as version 2 of each schema holds them.
const fixture = (name, folder = "format-1") =>
  new URL(`../../fixtures/${folder}/${name}`, import.meta.url);
const ENTRIES = JSON.parse(readFileSync(fixture("entries.json"), "utf8"), (_, value) =>
  // The upgrade adds these fields to a question, and changes nothing else.
  value?.type === "approval-asked"
    ? { ...value, form: { kind: "approval", digest: "" }, keepsPost: true }
    : value,
);

async function expectOpensWhole(rig, store, config) {
  const read = {};
  for (const id of await store.list({ limit: 10 })) read[id] = await store.read(id);
  await store.close();
  expect(read).toEqual(ENTRIES);
  expect(
    new Set(
      Object.values(read)
        .flat()
        .map(({ type }) => type),
    ).size,
  ).toBe(26);

  // This stand-in counts from 1 again, so the message is one that the journal has had.
  rig.say("A redelivery");
  const recall = [{ tool: "mcp__chat__recall", input: { query: "herons" } }];
  rig.model.script(({ toolResults }) => (toolResults.length > 0 ? "Answered." : recall));
  await rig.start(config);
  await rig.chat.until(() => rig.texts().length === 2);
  expect(rig.texts()).toEqual(["Stored and unsent.", "Answered."]);
  const { model, messages, toolResults } = lastRequest(rig);
  expect(model).toContain("haiku");
  expect(messages[0].text).toMatch(
    /Lunch is at noon.*buy oats.*Tea at four.*Stored and unsent.*Still waiting/s,
  );
  expect(messages[0].text.replace(OLD_LINES, "")).not.toMatch(/Bergen|A redelivery/);
  expect(toolResults[0]).toContain("Herons nest in Bergen.");
}

const FOLDERS = ["format-1", "schema-2"];

test.each(FOLDERS)("the SQLite store of %s opens whole, and its bot carries on", async (folder) => {
  const rig = await rigFor("telegram");
  const dataDir = join(rig.dir, "data");
  cpSync(fixture("turnkeeper.db", folder), join(dataDir, "turnkeeper.db"));
  await expectOpensWhole(rig, sqlite(dataDir), {});
});

const hasPostgres = postgresForTests("the stored PostgreSQL format");

async function restored(folder) {
  const server = await startPostgres();
  onTestFinished(server.close);
  const client = new pg.Client(server.url);
  await client.connect();
  await client.query(readFileSync(fixture("postgres.sql", folder), "utf8"));
  await client.end();
  return server.url;
}

test.runIf(hasPostgres).each(FOLDERS)("so does the PostgreSQL store of %s", async (folder) => {
  const database = await restored(folder);
  await expectOpensWhole(await rigFor("telegram"), postgres(database), { database });
});

// Turnkeeper 0.1.0 was killed when one chat had the first part of a long answer, and another's
// question was with the model.
const KILLED = "killed-0.1.0";

async function expectCarriesOn(rig, config) {
  rig.model.script(({ history }) => (history.includes("Heron") ? "The Heron." : "No idea."));
  await rig.start(config);
  await rig.bot.until(() => rig.logged("reply-ended") === 2);
  // The first part had arrived. Where it ended was not journalled, so the reply is sent whole.
  expect(rig.logged("send-deferred")).toBeGreaterThan(0);
  expect(
    rig
      .texts()
      .join("\n")
      .match(/Step\d+.*more\./g),
  ).toEqual(
    Array.from({ length: 130 }, (_, at) => expect.stringContaining(`Step${at + 1} is to check`)),
  );
  expect(rig.texts(rig.otherGroup)).toEqual(["The Heron."]);
  expect(rig.model.requests).toHaveLength(1);
}

test("what a killed 0.1.0 left half done in its data folder is finished, once", async () => {
  const rig = await rigFor("telegram");
  for (const name of ["turnkeeper.db", "turnkeeper.db-wal"])
    cpSync(fixture(name, KILLED), join(rig.dir, "data", name));
  await expectCarriesOn(rig, {});
});

test.runIf(hasPostgres)("so is what it left in PostgreSQL", async () => {
  await expectCarriesOn(await rigFor("telegram"), { database: await restored(KILLED) });
});

// The command of commit 056bd73 was killed when Ada's direct chat had an approval open, and another
// chat's question was with the model.
const ASKING = "asking-0.1.0";

async function expectAsksAndCarriesOn(rig, config) {
  const { chat, model, ada, otherGroup } = rig;
  const direct = { chat: ada.id };
  model.script(({ history, toolResults }) => {
    if (history.includes("Heron")) return "The grey one.";
    const deploy = [{ tool: "Bash", input: { command: "touch deployed" } }];
    return toolResults.length > 0 ? "Deployed." : deploy;
  });
  await rig.start({ ...config, claude: { tools: ["Bash"] }, channel: { admins: [ada.id] } });
  // That release did not record which call a question was about, so the question is asked afresh.
  const question = await chat.until(() => chat.posts(direct).find(({ buttons }) => buttons.length));
  expect(question.text).toContain("touch deployed");
  expect(await chat.press(question, "Allow", ada)).toBe("Allowed.");
  await chat.until(() => rig.texts(direct).includes("Deployed.") && rig.texts(otherGroup).length);
  expect(rig.texts(otherGroup)).toEqual(["The grey one."]);
  const deploying = model.requests.find(({ history }) => history.includes("Deploy it"));
  expect(deploying.history).toMatch(/Good morning.*Morning\..*Deploy it/s);
}

test("a question that 0.1.0 left open in its data folder can still be answered", async () => {
  const rig = await rigFor("telegram");
  for (const name of ["turnkeeper.db", "turnkeeper.db-wal"])
    cpSync(fixture(name, ASKING), join(rig.dir, "data", name));
  await expectAsksAndCarriesOn(rig, {});
});

test.runIf(hasPostgres)("so can one that it left open in PostgreSQL", async () => {
  await expectAsksAndCarriesOn(await rigFor("telegram"), { database: await restored(ASKING) });
});
