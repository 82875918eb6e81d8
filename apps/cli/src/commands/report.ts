import { writeFile } from "node:fs/promises";
import { activityReport } from "@turnkeeper/auto-reply";
import { describeError } from "@turnkeeper/core/internal";
import { loadConfig } from "../config/load.js";
import { reportPage } from "../report/page.js";
import { withStoreOrEmpty } from "../store.js";
import { timeZoneOf } from "../wiring.js";

export async function report(
  file: string,
  options: { config: string; days: number },
): Promise<void> {
  // The file is overwritten, so a slip such as `report turnkeeper.json` must not go through.
  if (!/\.html?$/i.test(file)) throw new Error("Give a file whose name ends in .html.");
  const config = loadConfig(options.config, { channels: false });
  const timeZone = timeZoneOf(config);
  const activity = await withStoreOrEmpty(config, (store) =>
    activityReport(store, { days: options.days, timeZone }),
  );
  try {
    await writeFile(file, reportPage(activity, timeZone), { mode: 0o600 });
  } catch (error) {
    throw new Error(
      `Cannot write ${file}: ${describeError(error)}. Name a file in a folder that exists.`,
    );
  }
  console.log(
    `Wrote ${file}. It holds people's names and words, and a later erasure does not reach it.`,
  );
}
