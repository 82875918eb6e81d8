// A person's terminal: util-linux `script` gives a command a pseudo-terminal.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { pinnedClaude } from "@turnkeeper/testkit";
import { expect, onTestFinished, vi } from "vitest";
import type { Rig } from "../rig.js";

export interface Terminal {
  /** Waits until the screen has shown this text, whatever its spacing. */
  shows(text: string): Promise<void>;
  /** Types a line, and presses Enter once the line is on the screen. */
  type(text: string): Promise<void>;
  /** Closes the terminal's window, which sends SIGHUP. */
  close(): void;
  exited: Promise<unknown>;
}

const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
const squeezed = (text: string): string => stripVTControlCharacters(text).replace(/\s/g, "");

export function openTerminal(
  command: readonly string[],
  { cwd, env }: { cwd: string; env: Record<string, string> },
): Terminal {
  const line = `stty rows 40 cols 200; exec ${command.map(quoted).join(" ")}`;
  const script = spawn("script", ["-qefc", line, "/dev/null"], {
    cwd,
    env: { PATH: process.env.PATH, SHELL: "/bin/sh", TERM: "xterm", ...env },
  });
  let screen = "";
  script.stdout.setEncoding("utf8").on("data", (text: string) => {
    screen += text;
  });
  const close = (): void => void script.kill("SIGKILL");
  onTestFinished(close);
  const shows = (text: string): Promise<void> =>
    vi.waitFor(() => expect(squeezed(screen)).toContain(squeezed(text)), { timeout: 40_000 });
  return {
    shows,
    close,
    exited: once(script, "exit").then(([code]) => code),
    async type(text: string): Promise<void> {
      script.stdin.write(text);
      await shows(text);
      script.stdin.write("\r");
    },
  };
}

/**
 * The variables of a person who has used the pinned CLI in this project before. Its first-run screens
 * would contact Anthropic, so they are marked as seen. A request for any other host than loopback
 * goes to a proxy that refuses it, and fails the test.
 */
export async function personalSetup(rig: Rig, project: string): Promise<Record<string, string>> {
  const { env } = pinnedClaude(rig.model, rig.dir);
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [rig.model.apiKey.slice(-20)], rejected: [] },
    projects: { [project]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(rig.dir, "home", ".claude.json"), JSON.stringify(state));

  const refused: unknown[] = [];
  const proxy = createServer((request, response) => {
    refused.push(request.url);
    response.destroy();
  }).on("connect", (request, socket) => {
    refused.push(request.url);
    socket.destroy();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    proxy.close();
    expect(refused).toEqual([]);
  });
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  return {
    ...env,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    NO_PROXY: "127.0.0.1",
  };
}
