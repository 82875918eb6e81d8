import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describeError } from "@turnkeeper/core/internal";

/** Takes the password out of the URL, because every user can read a program's arguments. */
function splitPassword(database: string): { url: string; password: string | undefined } {
  const [, start, encoded] = /^([^/]+\/\/[^:/]*):([^/]*)@/.exec(database) ?? [];
  const rest =
    encoded === undefined ? database : database.replace(`${start}:${encoded}`, () => `${start}`);
  const [address = "", query] = rest.split(/\?(.*)/);
  const parameters = (query?.split("&") ?? []).filter((it) => !it.startsWith("password="));
  return {
    url: [address, ...(parameters.length > 0 ? [parameters.join("&")] : [])].join("?"),
    password:
      new URLSearchParams(query).get("password") ?? (encoded && decodeURIComponent(encoded)),
  };
}

/** Writes one snapshot of the store's schema, in the form that `pg_restore` reads. */
export async function dumpPostgres(database: string, file: string): Promise<void> {
  const { url, password } = splitPassword(database);
  const args = ["--format=custom", "--schema=turnkeeper", "--no-password", `--file=${file}`];
  const env = { ...process.env, ...(password && { PGPASSWORD: password }) };
  try {
    await promisify(execFile)("pg_dump", [...args, `--dbname=${url}`], { env });
  } catch (error) {
    const { code, stderr } = Object(error);
    const reason = code === "ENOENT" ? "It is not on the PATH." : describeError(stderr, [password]);
    throw new Error(
      `pg_dump failed. ${reason.trim()}\nA backup needs PostgreSQL's client tools, no older than the server.`,
    );
  }
}
