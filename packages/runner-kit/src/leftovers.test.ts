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
  // That moment is too short to aim at, so the first list shows it as Linux then does.
  const loading = (await listProcesses()).map((listed) => ({ ...listed, environment: "" }));
  vi.mocked(listProcesses).mockResolvedValueOnce(loading);
  await endLeftovers([mark]);
  expect((await listProcesses()).map(({ pid }) => pid)).not.toContain(command.pid);
});
