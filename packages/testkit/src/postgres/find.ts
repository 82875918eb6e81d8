import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";

const DEBIAN = "/usr/lib/postgresql";

export const NO_SERVER =
  "No PostgreSQL server was found on PATH or in /usr/lib/postgresql. Install one, such as Debian's postgresql package.";

/** The folder of a PostgreSQL server's programs: the first on PATH, or else Debian's newest. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN) : [];
  return [
    ...(process.env.PATH ?? "").split(delimiter).filter(Boolean),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((each) => join(DEBIAN, each, "bin")),
  ].find((bin) => ["initdb", "postgres", "psql"].every((name) => existsSync(join(bin, name))));
}

/**
 * Whether the tests called `what` can run. If not, it prints that they are skipped, or throws where
 * `TURNKEEPER_REQUIRE_POSTGRES` is 1.
 */
export function postgresForTests(what: string): boolean {
  if (findPostgres()) return true;
  if (process.env.TURNKEEPER_REQUIRE_POSTGRES === "1") {
    throw new Error(`TURNKEEPER_REQUIRE_POSTGRES is 1, and ${what} cannot run. ${NO_SERVER}`);
  }
  process.stderr.write(`SKIPPED: ${what}. ${NO_SERVER}\n`);
  return false;
}
