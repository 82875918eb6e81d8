import type { Machine } from "./machine.js";
import { count, type Row, type Target } from "./section.js";

export interface Result extends Row {
  section: string;
  ratio: number | undefined;
  met: boolean | undefined;
}

export interface Report {
  command: string;
  quick: boolean;
  seconds: number;
  machine: Machine;
  results: Result[];
  /** The sections that gave no figures. */
  missing: { section: string; outcome: "skipped" | "failed"; reason: string }[];
}

function meets({ of, is, limit }: Target, value: number, ratio: number = Number.NaN): boolean {
  const actual = { value, ratio, speedup: 1 / ratio }[of];
  return { "≤": actual <= limit, "≥": actual >= limit, "=": actual === limit }[is];
}

export function judge(section: string, row: Row): Result {
  const ratio = row.floor && row.value / row.floor.value;
  return { section, ...row, ratio, met: row.target && meets(row.target, row.value, ratio) };
}

export const rounded = (value: number): string =>
  value >= 100 || Number.isInteger(value) ? count(value) : value.toPrecision(3);

function cells({ figure, unit, value, floor, ratio, target, met }: Result): string[] {
  const amount = (number: number): string =>
    `${rounded(number)} ${unit === "calls" && number === 1 ? "call" : unit}`;
  const suffix = { value: ` ${unit}`, ratio: "×", speedup: "× faster" }[target?.of ?? "value"];
  const comparison = (over: number): string =>
    target?.of === "speedup" ? `${rounded(1 / over)}× faster` : `${over.toFixed(2)}×`;
  const goal = ({ of, is, limit }: Target): string =>
    `${is} ${of === "value" ? amount(limit) : `${limit}${suffix}`}`;
  return [
    figure,
    amount(value),
    floor ? `${amount(floor.value)} (${floor.name})` : "",
    ratio === undefined ? "" : comparison(ratio),
    target ? goal(target) : "",
    met === undefined ? "" : met ? "yes" : "**no**",
  ];
}

const HEADER = ["Figure", "Measured", "Floor", "Ratio", "Target", "Met"];

export function toMarkdown({ command, quick, seconds, machine, results, missing }: Report): string {
  const table = [HEADER, HEADER.map(() => "---"), ...results.map(cells)];
  const { cpu, cores, memoryGb, system, fsyncMs, load, versions } = machine;
  const listed = Object.entries(versions).map(([name, version]) => `${name} ${version}`);
  const blocks = [
    quick ? ["A quick run: its counts are too small to judge the targets by."] : [],
    table.map((row) => `| ${row.join(" | ")} |`),
    results.flatMap(({ figure, note }) => (note ? `- **${figure}.** ${note}` : [])),
    missing.map(({ section, outcome, reason }) => `- Section \`${section}\` ${outcome}: ${reason}`),
    [
      "Times are medians unless a row says otherwise. A KB is 1,000 bytes, and an MB 1,000 KB. Telegram and the model are stand-ins on loopback: a real model's time and the network's come on top of every turn.",
    ],
    [
      `- Command: \`${command}\`, ${count(seconds)} s`,
      `- Hardware: ${cores} cores of ${cpu}, ${rounded(memoryGb)} GB, ${system}; an fsync takes ${fsyncMs.toFixed(2)} ms; load average ${load.toFixed(1)} before the run`,
      `- Versions: ${listed.join(", ")}`,
    ],
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}
