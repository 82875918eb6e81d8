import { describe } from "vitest";
import { describeBatches } from "./store/batches.js";
import { describeFiles } from "./store/files.js";
import { describeForget } from "./store/forget.js";
import { describeHolds } from "./store/holds.js";
import { describeJournal } from "./store/journal.js";
import { describeRewrite } from "./store/rewrite.js";
import type { StoreSetup } from "./store/rig.js";
import { describeSearch } from "./store/search.js";
import { describeWorkers } from "./store/workers.js";

export type { StoreFixture, StoreSetup } from "./store/rig.js";

/**
 * The tests that every `Store` passes. `setup` is called for each test, and gives empty storage.
 */
export function describeStore(name: string, setup: StoreSetup): void {
  describe(`${name} as a Store`, () => {
    describe("journal", () => describeJournal(setup));
    describe("batches and references", () => describeBatches(setup));
    describe("search", () => describeSearch(setup));
    describe("holds", () => describeHolds(setup));
    describe("workers", () => describeWorkers(setup));
    describe("forget", () => describeForget(setup));
    describe("rewrite", () => describeRewrite(setup));
    // These tests are skipped for a store that keeps no files.
    describe("files", () => describeFiles(setup));
  });
}
