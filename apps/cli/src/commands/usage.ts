import { namesIn, type UsageRow, usageReport } from "@turnkeeper/auto-reply";
import type { Store } from "@turnkeeper/core";
import { loadConfig } from "../config/load.js";
import { nameCell, plural } from "../output.js";
import { catchDamage, storePlace, withStoreOrEmpty } from "../store.js";
import { table } from "../table.js";
import { timeZoneOf } from "../wiring.js";

function figures(rows: readonly UsageRow[]): string[] {
  const sum = (key: Exclude<keyof UsageRow, "day" | "conversation" | "sender">): number =>
    rows.reduce((total, row) => total + row[key], 0);
  const tokens = [sum("inputTokens"), sum("outputTokens"), sum("cachedTokens")];
  return [
    sum("costUsd").toFixed(4),
    ...tokens.map((it) => it.toFixed()),
    sum("savedUsd").toFixed(4),
  ];
}

/** The names of the rows' conversations and senders, by their ids. */
async function readNames(store: Store, rows: readonly UsageRow[]): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  for (const [conversation, own] of groupBy(rows, (row) => row.conversation)) {
    const platform = conversation.slice(0, conversation.indexOf(":") + 1);
    const ids = own.flatMap(({ sender }) => sender?.slice(platform.length) ?? []);
    const found = await catchDamage(namesIn(store, conversation, ids));
    if (found instanceof Error) continue;
    if (found.chat) names.set(conversation, found.chat);
    for (const [id, name] of found.people) names.set(`${platform}${id}`, name);
  }
  return names;
}

function groupBy(
  rows: readonly UsageRow[],
  idOf: (row: UsageRow) => string,
): Map<string, UsageRow[]> {
  const groups = new Map<string, UsageRow[]>();
  for (const row of rows) {
    const group = groups.get(idOf(row)) ?? [];
    groups.set(idOf(row), group);
    group.push(row);
  }
  return groups;
}

/** A table of the sums for each id. Days, which have no names, are sorted by date, and the rest by cost. */
function section(
  heading: string,
  rows: readonly UsageRow[],
  idOf: (row: UsageRow) => string,
  names?: ReadonlyMap<string, string>,
): string {
  const lines = [...groupBy(rows, idOf)].map(([id, group]) => [
    id,
    ...figures(group),
    nameCell(names?.get(id)),
  ]);
  if (!names) lines.sort().push(["total", ...figures(rows)]);
  else lines.sort((a, b) => Number(b[1]) - Number(a[1]));
  return table([
    [
      heading,
      "USD",
      "TOKENS IN",
      "TOKENS OUT",
      "FROM CACHE",
      "CACHE SAVED USD",
      names ? "NAME" : "",
    ],
    ...lines,
  ]);
}

export async function usage(options: {
  config: string;
  days: number;
  json?: boolean;
}): Promise<void> {
  const config = loadConfig(options.config, { channels: false });
  const { days } = options;
  const { rows, names } = await withStoreOrEmpty(config, async (store) => {
    const rows = await usageReport(store, { days, timeZone: timeZoneOf(config) });
    return { rows, names: await readNames(store, options.json ? [] : rows) };
  });
  if (options.json) return console.log(JSON.stringify(rows, null, 2));
  if (rows.length === 0)
    return console.log(`No usage of the last ${plural(days, "day")} is in ${storePlace(config)}.`);
  const sections = [
    section("DAY", rows, ({ day }) => day),
    section("CONVERSATION", rows, ({ conversation }) => conversation, names),
    section("SENDER", rows, ({ sender }) => sender ?? "(nobody)", names),
  ];
  console.log(sections.join("\n\n"));
}
