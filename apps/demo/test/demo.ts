import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const MAIN = fileURLToPath(new URL("../dist/main.js", import.meta.url));

/** The built demo, with a bare environment and a temporary folder of its own. */
export function startDemo(args = [], env = {}, atEnd = onTestFinished) {
  const temp = mkdtempSync(join(tmpdir(), "demo-test-"));
  const child = spawn(process.execPath, [MAIN, ...args], {
    env: { PATH: process.env.PATH, HOME: temp, TMPDIR: temp, ...env },
    detached: true,
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const exited = once(child, "close").then(([code]) => ({ code, ...output }));
  atEnd(async () => {
    child.kill();
    await exited;
    rmSync(temp, { recursive: true, force: true });
  });

  async function printed(pattern) {
    while (!pattern.test(output.stdout)) {
      const ended = await Promise.race([once(child.stdout, "data").then(() => false), exited]);
      if (ended) throw new Error(`The demo ended: ${ended.stderr}`);
    }
    return pattern.exec(output.stdout)[0];
  }

  return {
    temp,
    exited,
    printed,
    url: () => printed(/http:\S+\//),
    /** As a terminal does it: to the whole process group. */
    ctrlC() {
      process.kill(-child.pid, "SIGINT");
      return exited;
    },
    /** Files, and processes: the bot is in the demo's group, and each `claude` names the folder. */
    leftovers: () => [
      ...readdirSync(temp),
      ...execFileSync("ps", ["-A", "-ww", "-o", "pgid=", "-o", "command="], { encoding: "utf8" })
        .split("\n")
        .filter((line) => line.includes(temp) || Number.parseInt(line, 10) === child.pid),
    ],
  };
}

export const act = (url, action) =>
  fetch(`${url}act`, {
    method: "POST",
    headers: { origin: new URL(url).origin, "content-type": "application/json" },
    body: JSON.stringify(action),
  });

/** The first view that passes `check`. */
export async function viewWhere(url, check) {
  let text = "";
  for await (const chunk of (await fetch(`${url}view`)).body.pipeThrough(new TextDecoderStream())) {
    const events = (text + chunk).split("\n\n");
    text = events.pop();
    const view = events.map((event) => JSON.parse(event.slice("data: ".length))).find(check);
    if (view) return view;
  }
  throw new Error("The demo stopped sending views.");
}

export async function runStep(url, name) {
  await act(url, { type: "step", name });
  return viewWhere(url, ({ steps }) => steps[name] && steps[name].state !== "running");
}
