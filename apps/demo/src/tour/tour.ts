import { styleText } from "node:util";
import type { Stack } from "../stack/stack.js";
import type { ChatLine } from "../web/view.js";
import { playExtras } from "./extras.js";
import {
  describeRequest,
  playReport,
  privateAnswers,
  REPORTS,
  type Report,
  readMirrored,
} from "./reports.js";

const INTRO = `The real bot, claude CLI, grammY, discord.js and SQLite, with no account: Telegram and
Discord are local stand-ins. The model is scripted, and knows only what a request tells it.
Each of three bugs reported against OpenClaw is provoked on both platforms.`;

const LABEL_WIDTH = 15;
const hasColour = process.stdout.isTTY === true && process.stdout.hasColors();
const paint = (style: "bold" | "dim" | "green" | "red", text: string): string =>
  hasColour ? styleText(style, text) : text;
const mark = (ok: boolean): string => (ok ? paint("green", "✓") : paint("red", "✗"));

function show(label: string, lines: readonly string[]): void {
  for (const [index, line] of (lines.length > 0 ? lines : ["(nothing)"]).entries())
    console.log(`  ${paint("dim", (index === 0 ? label : "").padEnd(LABEL_WIDTH))}${line}`);
}

async function showReport(report: Report, index: number, stack: Stack): Promise<boolean> {
  console.log(`\n${paint("bold", `${index + 1}. ${report.title}: ${report.promise}`)}`);
  console.log(`  ${report.story}\n`);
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

function printed({ from, text, file }: ChatLine): string[] {
  const body = file ? `[${file.name}]\n${file.text}` : text;
  const [first, ...rest] = body.split("\n").filter(Boolean);
  return [`${from}: ${first}`, ...rest.map((line) => `     ${line}`)];
}

async function showExtras(stack: Stack): Promise<boolean> {
  console.log(`\n${paint("bold", `${REPORTS.length + 1}. A file, buttons and a reminder`)}`);
  console.log("  Ada presses a button. The bot gets SIGKILL while her reminder waits.\n");
  const [shown] = stack.rooms;
  const from = shown?.lines().length;
  const claims = await playExtras(stack);
  if (shown) show(`${shown.name} chat`, shown.lines().slice(from).flatMap(printed));
  console.log();
  for (const [claim, held] of Object.entries(claims)) {
    const results = stack.rooms.map(({ name }, at) => `${mark(held[at] === true)} ${name}`);
    console.log(`  ${results.join(" ")}  ${claim}`);
  }
  return Object.values(claims).flat().every(Boolean);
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

  const held = results.every(Boolean) && mirrored.ok && (await showExtras(stack));
  console.log(
    held
      ? `\n${paint("green", "All three promises held.")} To test them yourself in a browser, run the demo:web script.`
      : `\n${paint("red", "A promise was broken.")} See each ✗ above.`,
  );
  return held;
}
