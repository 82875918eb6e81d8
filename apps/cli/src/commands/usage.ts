import { type UsageRow, usageReport } from "@turnkeeper/auto-reply";
import { loadConfig } from "../config/load.js";
import { plural } from "../output.js";
import { table } from "../table.js";
import { storePlace, timeZoneOf, withStoreOrEmpty } from "../wiring.js";

function figures(rows: readonly UsageRow[]): string[] {
  const sum = (key: "costUsd" | "inputTokens" | "outputTokens"): number =>
    rows.reduce((total, row) => total + row[key], 0);
  return [sum("costUsd").toFixed(4), sum("inputTokens").toFixed(), sum("outputTokens").toFixed()];
}

/** A table of the sums for each name. Days are sorted by date, and other names by falling cost. */
function section(
  heading: string,
  rows: readonly UsageRow[],
  nameOf: (row: UsageRow) => string,
): string {
  const groups = new Map<string, UsageRow[]>();
  for (const row of rows) {
    const group = groups.get(nameOf(row)) ?? [];
    groups.set(nameOf(row), group);
    group.push(row);
  }
  const lines = [...groups].map(([name, group]) => [name, ...figures(group)]);
  if (heading === "DAY") lines.sort().push(["total", ...figures(rows)]);
  else lines.sort((a, b) => Number(b[1]) - Number(a[1]));
  return table([[heading, "USD", "TOKENS IN", "TOKENS OUT"], ...lines]);
}

export async function usage(options: {
  config: string;
  days: number;
  json?: boolean;
}): Promise<void> {
  const config = loadConfig(options.config, { channels: false });
  const { days } = options;
  const rows = await withStoreOrEmpty(config, (store) =>
    usageReport(store, { days, timeZone: timeZoneOf(config) }),
  );
  if (options.json) return console.log(JSON.stringify(rows, null, 2));
  if (rows.length === 0)
    return console.log(`No usage of the last ${plural(days, "day")} is in ${storePlace(config)}.`);
  const sections = [
    section("DAY", rows, ({ day }) => day),
    section("CONVERSATION", rows, ({ conversation }) => conversation),
    section("SENDER", rows, ({ sender }) => sender ?? "(nobody)"),
  ];
  console.log(sections.join("\n\n"));
}
