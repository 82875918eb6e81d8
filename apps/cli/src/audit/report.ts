import type { Undelivered } from "@turnkeeper/core/internal";
import { plural, showControls } from "../output.js";
import { table } from "../table.js";
import type { Findings, TranscriptReport } from "./scan.js";

const ROWS_SHOWN = 20;

const EVIDENCE: Readonly<Record<Undelivered["evidence"], string>> = {
  directive: "tool-only prompt",
  "run-record": "recorded as mute",
  suppressed: "reply suppressed",
  config: "tool-only by today's config",
};

function totalsOf({ transcripts, bindings, resets }: Findings): Record<Total, number> {
  const sum = (of: (report: TranscriptReport) => number): number =>
    transcripts.reduce((total, report) => total + of(report), 0);
  const certain = resets.filter((reset) => reset.certain).length;
  return {
    transcripts: transcripts.length,
    messages: sum((report) => report.messages),
    duplicates: sum((report) => report.duplicates),
    bindings,
    willReset: certain,
    mayReset: resets.length - certain,
    undelivered: sum((report) => report.undelivered.length),
    untold: sum((report) => report.untold),
    skippedRows: sum((report) => report.skippedRows),
  };
}

type Total =
  | "transcripts"
  | "messages"
  | "duplicates"
  | "bindings"
  | "willReset"
  | "mayReset"
  | "undelivered"
  | "untold"
  | "skippedRows";

export function asJson(findings: Findings): string {
  const { transcripts, resets, notRead } = findings;
  return `${JSON.stringify({ totals: totalsOf(findings), transcripts, resets, notRead }, null, 2)}\n`;
}

function section(title: string, head: string[], rows: string[][]): string {
  if (rows.length === 0) return title;
  const cells = [head, ...rows.slice(0, ROWS_SHOWN)].map((row) =>
    row.map((cell) => showControls(cell.replace(/\s/g, " "))),
  );
  const more = rows.length - ROWS_SHOWN;
  const lines = [table(cells), ...(more > 0 ? [`… and ${more} more; --json lists all.`] : [])];
  return `${title}\n${lines.join("\n").replace(/^/gm, "  ")}`;
}

const nameOf = ({ session, path }: TranscriptReport): string => session ?? path;
const timeOf = (at: number | undefined): string =>
  at === undefined ? "" : new Date(at).toISOString().slice(0, 16).replace("T", " ");

export function asText(findings: Findings): string {
  const { transcripts, resets, notRead } = findings;
  const totals = totalsOf(findings);
  const notes = [
    totals.untold > 0 &&
      `For ${plural(totals.untold, "other answer")}, the data does not say whether the chat got it.`,
    totals.skippedRows > 0 && `Skipped ${plural(totals.skippedRows, "corrupt or oversized row")}.`,
    ...notRead.map(({ reason }) => `Not read: ${showControls(reason)}`),
  ].filter((note) => note !== false);
  const sections = [
    `Read ${plural(totals.transcripts, "transcript")} (${plural(totals.messages, "message")}) and ${plural(totals.bindings, "CLI binding")}.`,
    section(
      `Duplicate lines: ${totals.duplicates}`,
      ["TRANSCRIPT", "MESSAGES", "DUPLICATES"],
      transcripts
        .filter(({ duplicates }) => duplicates > 0)
        .sort((a, b) => b.duplicates - a.duplicates)
        .map((report) => [nameOf(report), String(report.messages), String(report.duplicates)]),
    ),
    section(
      `Bindings that will reset: ${totals.willReset}${totals.mayReset > 0 ? ` (and ${totals.mayReset} that may)` : ""}`,
      ["SESSION", "PROVIDER", "RESETS", "REASON", "WHY"],
      resets
        .toSorted((a, b) => Number(b.certain) - Number(a.certain))
        .map((r) => [r.session, r.provider, r.certain ? "next turn" : "maybe", r.reason, r.why]),
    ),
    section(
      `Answers that were not delivered: ${totals.undelivered}`,
      ["TRANSCRIPT", "TIME (UTC)", "EVIDENCE", "QUESTION"],
      transcripts.flatMap((report) =>
        report.undelivered.map(({ at, evidence, question }) => [
          nameOf(report),
          timeOf(at),
          EVIDENCE[evidence],
          question,
        ]),
      ),
    ),
    ...(notes.length > 0 ? [notes.join("\n")] : []),
  ];
  return `${sections.join("\n\n")}\n`;
}
