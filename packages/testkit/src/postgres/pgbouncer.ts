import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { freePort } from "../loopback.js";
import { serverUser, untilReady } from "./process.js";

/** The program on PATH, or else where Debian puts it. */
export const findPgBouncer = (): string | undefined =>
  [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
    .map((dir) => join(dir, "pgbouncer"))
    .find(existsSync);

/** A real PgBouncer on a free loopback port, with its default settings, in front of `database`. */
export async function startPgBouncer(
  database: string,
  mode: "session" | "transaction",
): Promise<{ url: string; close(): Promise<void> }> {
  const program = findPgBouncer();
  if (!program) throw new Error("PgBouncer was not found. Install Debian's pgbouncer package.");
  const target = new URL(database);
  const port = await freePort();
  const dir = await mkdtemp(join(tmpdir(), "turnkeeper-pgbouncer-"));
  const user = serverUser();
  const settings = [
    "[databases]",
    `* = host=${target.hostname} port=${target.port}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = scram-sha-256",
    "auth_file = users.txt",
    `pool_mode = ${mode}`,
  ];
  await writeFile(join(dir, "pgbouncer.ini"), `${settings.join("\n")}\n`);
  await writeFile(join(dir, "users.txt"), `"${target.username}" "${target.password}"\n`);
  if (user) await chown(dir, user.uid, user.gid);
  const child = spawn(program, ["pgbouncer.ini"], {
    ...user,
    cwd: dir,
    env: {},
    stdio: ["ignore", "ignore", "pipe"],
  });
  const kill = (): boolean => child.kill("SIGKILL");
  async function close(): Promise<void> {
    process.off("exit", kill);
    if (child.exitCode === null && kill()) await once(child, "exit");
    await rm(dir, { recursive: true, force: true });
  }
  process.on("exit", kill);
  try {
    await untilReady(child, "PgBouncer", "process up");
  } catch (error) {
    await close();
    throw error;
  }
  return { url: Object.assign(target, { port }).href, close };
}
