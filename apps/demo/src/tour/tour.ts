import { styleText } from "node:util";
import { playBill } from "../scenes/bill.js";
import type { Stack } from "../stack/stack.js";
import type { ChatLine } from "../web/view.js";
import { EXTRAS, type Extra } from "./extras.js";
import {
  describeRequest,
  playReport,
  privateAnswers,
  REPORTS,
  type Report,
  readMirrored,
} from "./reports.js";

const INTRO = `The real bot, claude CLI, grammY, discord.js and SQLite, with no account: Telegram and
Discord are local stand-ins. The model is a script, which quotes what its request holds.
Each of three bugs reported against OpenClaw is provoked on both platforms.`;

const LABEL_WIDTH = 15;
const hasColour = process.stdout.isTTY === true && process.stdout.hasColors();
const paint = (style: "bold" | "dim" | "green" | "red", text: string): string =>
  hasColour ? styleText(style, text) : text;
const mark = (ok: boolean): string => (ok ? paint("green", "✓") : paint("red", "✗"));

const oneLine = (text: string): string => text.replace(/\s+/g, " ");

function show(label: string, lines: readonly string[]): void {
  for (const [index, line] of (lines.length > 0 ? lines : ["(nothing)"]).entries())
    console.log(
      `  ${paint("dim", (index === 0 ? label : "").padEnd(LABEL_WIDTH))}${oneLine(line)}`,
    );
}

function heading(index: number, title: string, story: string): void {
  console.log(`\n${paint("bold", `${index + 1}. ${title}`)}\n  ${story}\n`);
}

async function showReport(report: Report, index: number, stack: Stack): Promise<boolean> {
  heading(index, `${report.title}: ${report.promise}`, report.story);
  const sessions = await playReport(report, stack);
  const checks = Object.entries(report.checks);
  const broken = sessions.find((session) => checks.some(([, check]) => !check(session)));
  // The tour shows the platforms in turn, unless a promise was broken on one of them.
  const shown = broken ?? sessions[index % sessions.length];
  if (shown) {
    show(`${shown.room.name} chat`, shown.chat);
    show("model got", shown.requests.map(describeRequest));
    const kept = privateAnswers(shown);
    if (kept.length > 0) show("kept private", kept);
    show("memory file", shown.memory);
  }
  console.log();
  for (const [claim, check] of checks) {
    const results = sessions.map((session) => `${mark(check(session))} ${session.room.name}`);
    console.log(`  ${results.join(" ")}  ${claim}`);
  }
  return broken === undefined;
}

function printed({ from, text, file }: ChatLine): string {
  return `${from}: ${file ? `[the file ${file.name}]` : text}`;
}

async function showExtra(
  { title, story, play }: Extra,
  index: number,
  stack: Stack,
): Promise<boolean> {
  heading(REPORTS.length + index, title, story);
  // The first platform keeps its posts without Markdown, which suits a terminal.
  const [room] = stack.rooms;
  const from = room?.lines().length;
  const { claims, ledger } = await play(stack);
  if (room) show(`${room.name} chat`, room.lines().slice(from).map(printed));
  if (ledger) show("ledger", ledger);
  console.log();
  for (const [claim, held] of Object.entries(claims)) {
    const results = stack.rooms.map(({ name }, at) => `${mark(held[at] === true)} ${name}`);
    console.log(`  ${results.join(" ")}  ${claim}`);
  }
  return Object.values(claims).flat().every(Boolean);
}

async function showBill(stack: Stack): Promise<boolean> {
  const story =
    "Two more bots play the same chat. One compacts its session, as it does by default.";
  heading(REPORTS.length + EXTRAS.length, "The model's bill", story);
  const { isLower, stretch, chart, month } = await playBill(stack);
  show("cost per turn", [...chart, stretch]);
  show("a month", [month]);
  console.log(`\n  ${mark(isLower)} compaction keeps the bill down`);
  return isLower;
}

/** Shows and checks each report. Resolves to whether every promise held. */
export async function runTour(stack: Stack): Promise<boolean> {
  console.log(`${paint("bold", "Turnkeeper")}\n${INTRO}`);
  const results: boolean[] = [];
  for (const [index, report] of REPORTS.entries())
    results.push(await showReport(report, index, stack));

  const mirrored = await readMirrored(stack.dir);
  console.log("\n  And a mirrored OpenClaw transcript, through @turnkeeper/session-memory:\n");
  show("transcript", mirrored.rows);
  show("memory", mirrored.memory);
  console.log(`\n  ${mark(mirrored.ok)} the copy goes, and the same words in a later turn stay`);

  let held = results.every(Boolean) && mirrored.ok;
  for (const [index, extra] of EXTRAS.entries()) held &&= await showExtra(extra, index, stack);
  held &&= await showBill(stack);
  console.log(
    held
      ? `\n${paint("green", "All four promises held.")} To test them yourself in a browser, run the demo:web script.`
      : `\n${paint("red", "A promise was broken.")} See each ✗ above.`,
  );
  return held;
}
