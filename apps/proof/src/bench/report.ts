import type { Machine } from "./machine.js";
import { count, type Guard, type Row } from "./section.js";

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

function meets({ of, is, limit }: Guard, value: number, ratio: number = Number.NaN): boolean {
  const actual = of === "value" ? value : ratio;
  return is === "≤" ? actual <= limit : actual >= limit;
}

export function judge(section: string, row: Row): Result {
  const ratio = row.floor?.value ? row.value / row.floor.value : undefined;
  return { section, ...row, ratio, met: row.guard && meets(row.guard, row.value, ratio) };
}

export const rounded = (value: number): string =>
  value >= 100 || Number.isInteger(value) ? count(value) : value.toPrecision(3);

function cells({ figure, unit, value, floor, ratio, guard, met }: Result): string[] {
  const amount = (number: number): string =>
    `${rounded(number)} ${unit === "calls" && number === 1 ? "call" : unit}`;
  const goal = ({ of, is, limit }: Guard): string =>
    `${is} ${of === "value" ? amount(limit) : `${limit}×`}`;
  return [
    figure,
    amount(value),
    floor ? `${amount(floor.value)} (${floor.name})` : "",
    ratio === undefined ? "" : `${ratio.toPrecision(3)}×`,
    guard ? goal(guard) : "",
    met === undefined ? "" : met ? "yes" : "**no**",
  ];
}

const HEADER = ["Figure", "Measured", "Floor", "Ratio", "Guard", "Met"];

export function toMarkdown({ command, quick, seconds, machine, results, missing }: Report): string {
  const table = [HEADER, HEADER.map(() => "---"), ...results.map(cells)];
  const { cpu, cores, memoryGb, system, fsyncMs, load, versions } = machine;
  const listed = Object.entries(versions).map(([name, version]) => `${name} ${version}`);
  const blocks = [
    quick ? ["A quick run: its counts are too small to judge the guards by."] : [],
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
