import { asJson, asText } from "../audit/report.js";
import { scan } from "../audit/scan.js";
import { print } from "../output.js";

const PROGRESS_EVERY_MS = 2000;

/** `turnkeeper audit`: reports the three faults in OpenClaw's data, and changes nothing. */
export async function audit(paths: string[], options: { json?: boolean }): Promise<void> {
  const { stderr } = process;
  let shownAt = performance.now();
  const findings = await scan(paths, (fraction) => {
    if (performance.now() - shownAt < PROGRESS_EVERY_MS) return;
    shownAt = performance.now();
    stderr.write(`Reading… ${Math.floor(fraction * 100)}%${stderr.isTTY ? "\r" : "\n"}`);
  }).finally(() => {
    if (stderr.isTTY) stderr.clearLine(0);
  });
  await print([options.json ? asJson(findings) : asText(findings)]);
  if (findings.failed)
    throw new Error("Some of the given files were not read; the report says why.");
}
