import { existsSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { findPostgres, postgresForTests } from "./find.js";

vi.mock("node:fs", () => ({ existsSync: vi.fn(), readdirSync: () => ["9", "17", "15"] }));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test("prefers a server on PATH, and then Debian's newest", () => {
  vi.stubEnv("PATH", "/client-only:/full");
  const has = (pattern) => vi.mocked(existsSync).mockImplementation((path) => pattern.test(path));
  has(/^\/(full|usr|client-only\/psql)/);
  expect(findPostgres()).toBe("/full");
  has(/^\/(usr|client-only\/psql)/);
  expect(findPostgres()).toBe("/usr/lib/postgresql/17/bin");
});

test("with no server, says that tests are skipped, or fails where they are required", () => {
  vi.mocked(existsSync).mockReturnValue(false);
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  vi.stubEnv("TURNKEEPER_REQUIRE_POSTGRES", "");
  expect(postgresForTests("these tests")).toBe(false);
  expect(write).toHaveBeenCalledWith(expect.stringContaining("SKIPPED: these tests"));
  vi.stubEnv("TURNKEEPER_REQUIRE_POSTGRES", "1");
  expect(() => postgresForTests("these tests")).toThrow(/these tests cannot run/);
});
