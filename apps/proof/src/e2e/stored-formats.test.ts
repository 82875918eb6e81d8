import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { postgres } from "@turnkeeper/postgres";
import { sqlite } from "@turnkeeper/sqlite";
import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { lastRequest, rigFor } from "./support.js";

// A bot wrote these in journal format 1 and version 1 of both schemas. They have every type of
// entry, and end with an unsent answer and a waiting message. Never change them: add a folder.
// `schema-2` has the same two stores, as version 2 of each schema holds them.
const fixture = (name, folder = "format-1") =>
  new URL(`../../fixtures/${folder}/${name}`, import.meta.url);
const ENTRIES = JSON.parse(readFileSync(fixture("entries.json"), "utf8"));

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
  expect(messages[0].text).not.toMatch(/Bergen|A redelivery/);
  expect(toolResults[0]).toContain("Herons nest in Bergen.");
}

const FOLDERS = ["format-1", "schema-2"];

test.each(FOLDERS)("the SQLite store of %s opens whole, and its bot carries on", async (folder) => {
  const rig = await rigFor("telegram");
  const dataDir = join(rig.dir, "data");
  cpSync(fixture("turnkeeper.db", folder), join(dataDir, "turnkeeper.db"));
  await expectOpensWhole(rig, sqlite(dataDir), {});
});

test.runIf(postgresForTests("the stored PostgreSQL format")).each(FOLDERS)(
  "so does the PostgreSQL store of %s",
  async (folder) => {
    const server = await startPostgres();
    onTestFinished(server.close);
    const client = new pg.Client(server.url);
    await client.connect();
    await client.query(readFileSync(fixture("postgres.sql", folder), "utf8"));
    await client.end();
    await expectOpensWhole(await rigFor("telegram"), postgres(server.url), {
      database: server.url,
    });
  },
);
