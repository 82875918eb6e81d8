import { type ChildProcess, type ExecFileOptions, execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { freePort } from "../loopback.js";
import { findPostgres, NO_SERVER } from "./find.js";
import { serverUser, untilReady } from "./process.js";

const run = promisify(execFile);
const USER = "turnkeeper";

export interface ScratchPostgres {
  /** The URL of the database `postgres`, with a user and a password. */
  url: string;
  /** With `tls`, the file that holds the authority's certificate. */
  caFile: string | undefined;
  /** Makes an empty database, and returns its URL. */
  createDatabase(): Promise<string>;
  /** Stops the server, or with `crash` ends it with no checkpoint, and starts it after `downMs`. */
  restart(options?: { crash?: boolean; downMs?: number }): Promise<void>;
  /** Stops the server and deletes its files. */
  close(): Promise<void>;
}

/** Makes a private authority, `ca.crt`, and with it a certificate for the server `localhost`. */
async function makeCertificates(as: ExecFileOptions): Promise<void> {
  const create = (name: string, flags: string): Promise<unknown> => {
    const key = `-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout ${name}.key`;
    return run("openssl", `req -x509 ${key} -out ${name}.crt ${flags}`.split(" "), as);
  };
  await create("ca", "-subj /CN=scratch-authority");
  await create(
    "server",
    "-subj /CN=localhost -addext subjectAltName=DNS:localhost -CA ca.crt -CAkey ca.key",
  );
}

/**
 * A new cluster in a temporary folder, on a free loopback port, with durable commits. With `tls` it
 * takes only encrypted connections, and has its certificate from a private authority.
 */
export async function startPostgres({ tls = false } = {}): Promise<ScratchPostgres> {
  const found = findPostgres();
  if (!found) throw new Error(NO_SERVER);
  const program = (name: string): string => join(found, name);
  const dir = await mkdtemp(join(tmpdir(), "turnkeeper-postgres-"));
  const data = join(dir, "data");
  const user = serverUser();
  const as = { ...user, cwd: dir, env: { PATH: process.env.PATH, LC_ALL: "C" } };
  const password = randomBytes(12).toString("hex");
  const port = await freePort();
  const urlOf = (database: string): string =>
    `postgres://${USER}:${password}@127.0.0.1:${port}/${database}`;
  let server: ChildProcess | undefined;
  let databases = 0;

  async function start(): Promise<void> {
    const settings = ["listen_addresses=127.0.0.1", `port=${port}`, "unix_socket_directories="];
    if (tls) settings.push("ssl=on", "ssl_cert_file=../server.crt", "ssl_key_file=../server.key");
    const flags = [...settings, "max_connections=200"].flatMap((setting) => ["-c", setting]);
    const child = spawn(program("postgres"), ["-D", data, ...flags], {
      ...as,
      stdio: ["ignore", "ignore", "pipe"],
    });
    server = child;
    await untilReady(child, "PostgreSQL", "ready to accept connections");
  }

  async function stop(signal: "SIGINT" | "SIGQUIT"): Promise<void> {
    if (server?.exitCode === null && server.kill(signal)) await once(server, "exit");
  }

  const abandon = (): unknown => server?.kill("SIGQUIT");
  async function close(): Promise<void> {
    process.off("exit", abandon);
    await stop("SIGQUIT");
    await rm(dir, { recursive: true, force: true });
  }

  process.on("exit", abandon);
  try {
    await writeFile(join(dir, "password"), password, { mode: 0o600 });
    if (user)
      for (const path of [dir, join(dir, "password")]) await chown(path, user.uid, user.gid);
    const flags = ["--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--locale=C"];
    await run(program("initdb"), ["-D", data, "-U", USER, "--no-sync", ...flags], as);
    if (tls) {
      await makeCertificates(as);
      await writeFile(join(data, "pg_hba.conf"), "hostssl all all 127.0.0.1/32 scram-sha-256\n");
    }
    await start();
  } catch (error) {
    await close();
    throw error;
  }

  return {
    url: urlOf("postgres"),
    caFile: tls ? join(dir, "ca.crt") : undefined,
    async createDatabase(): Promise<string> {
      const name = `scratch_${++databases}`;
      await run(program("psql"), ["-X", "-c", `CREATE DATABASE ${name}`, urlOf("postgres")], as);
      return urlOf(name);
    },
    async restart({ crash = false, downMs = 0 } = {}): Promise<void> {
      await stop(crash ? "SIGQUIT" : "SIGINT");
      await sleep(downMs);
      await start();
    },
    close,
  };
}
