import { postgresForTests, startPostgres } from "@turnkeeper/testkit";
import { describeStore } from "@turnkeeper/testkit/contracts";
import { afterAll, beforeAll, describe } from "vitest";
import { postgres } from "./index.js";

describe.runIf(postgresForTests("the PostgreSQL store's contract tests"))("PostgreSQL", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let schemas = 0;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.close());

  describeStore("postgres", () => {
    const schema = `contract_${++schemas}`;
    return { open: (machine) => postgres(server.url, { machine, schema }), manyWorkers: true };
  });
});
