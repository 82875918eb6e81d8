import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { endLeftovers, MARK_VARIABLE } from "./leftovers.js";
import { listProcesses } from "./os.js";

vi.mock("./os.js", { spy: true });

test("a command that was loading a new program at the first look is ended too", async () => {
  const mark = randomUUID();
  const command = spawn("/bin/sh", ["-c", "echo; read line"], {
    detached: true,
    env: { [MARK_VARIABLE]: mark },
  });
  onTestFinished(() => void command.kill("SIGKILL"));
  await once(command.stdout, "data");
  // A test cannot catch a process in the middle of `exec`, when Linux shows its environment as
  // empty, so the first list of processes is given empty environments.
  const loading = (await listProcesses()).map((listed) => ({ ...listed, environment: "" }));
  vi.mocked(listProcesses).mockResolvedValueOnce(loading);
  await endLeftovers([mark]);
  expect((await listProcesses()).map(({ pid }) => pid)).not.toContain(command.pid);
});
