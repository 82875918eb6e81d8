import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeStore } from "@turnkeeper/testkit/contracts";
import { sqlite, sqliteInMemory } from "./index.js";

describeStore("sqlite", () => {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-sqlite-"));
  return {
    open: () => sqlite(dir),
    manyWorkers: false,
    dispose: () => rmSync(dir, { recursive: true }),
  };
});

describeStore("sqliteInMemory", () => ({ ...sqliteInMemory(), manyWorkers: false }));
