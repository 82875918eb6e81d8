import { dedupeTranscript, type SpokenLine, type TranscriptMessage } from "@turnkeeper/core";
import { fromWallClock, parseJson } from "@turnkeeper/core/internal";
import { parseMark } from "./memory-file.js";

export interface MemorySource {
  /** The file's name, which dates a file of notes if it contains `YYYY-MM-DD`. */
  name: string;
  /** The date of notes that have no other, in epoch milliseconds. */
  modifiedAt: number;
  /** The IANA zone of a time that names none. */
  timeZone: string;
}

const OPENCLAW_TITLE = /^# Session: (\d{4}-\d\d-\d\d) (\d\d:\d\d(?::\d\d)?) *(\S*)/;
/** The text is matched by `[^\n]`, because `.` would stop at a Unicode line separator. */
const RECORD = /^(user|assistant)(?:\s\(([^()]*)\))?:(?:\s([^\n]*))?$/;
const HEAD =
  /^(# Session|## Conversation Summary|> Transcript content was|-\s(\*\*)?(Session|Conversation|Dates|Ended by|Source|Reason)\b)/;

/** When the zone's clocks show this date and time, or `NaN` if that is no date. */
function momentOf(date: string, time: string, timeZone: string): number {
  const reading = Date.parse(`${date}T${time}Z`);
  return Number.isNaN(reading) ? reading : fromWallClock(reading, timeZone);
}

/** OpenClaw's versions write `UTC`, a short name such as `GMT+2` or `PDT`, or an IANA zone. */
function openClawTime([, date = "", time = "", zone = ""]: string[], timeZone: string): number {
  if (zone.includes("/")) return momentOf(date, time, zone);
  return (zone && Date.parse(`${date} ${time} ${zone}`)) || momentOf(date, time, timeZone);
}

/** A record runs from its `role:` to the next. */
function records(lines: readonly string[]): TranscriptMessage[] {
  const found: TranscriptMessage[] = [];
  for (const line of lines) {
    const [, role, speaker, text = ""] = RECORD.exec(line) ?? [];
    const last = found.at(-1);
    if (role === "user" || role === "assistant") found.push({ role, speaker, text });
    else if (last) last.text += `\n${line}`;
  }
  return found.map((record) => ({ ...record, text: record.text.trimEnd() }));
}

const ownRecords = (lines: readonly string[]): TranscriptMessage[] =>
  records(lines).map((record) => ({ ...record, text: record.text.replaceAll("\n  ", "\n") }));

/**
 * OpenClaw's records have the same envelopes and duplicates as its transcripts. From its version
 * 2026.9.6, the text of each is a JSON string.
 */
function openClawRecords(lines: readonly string[]): TranscriptMessage[] {
  const found = records(lines);
  const decoded = found.map(({ text }) => parseJson(text));
  const areJson = decoded.every((text) => typeof text === "string");
  return dedupeTranscript(
    found.map(({ role, text }, index) => ({ role, content: areJson ? decoded[index] : text })),
  );
}

/** What the assistant wrote down for itself, one message for each section. */
const notes = (text: string): TranscriptMessage[] =>
  text
    .split(/(?=#{1,6} )(?<=^[ \t]*[^#\s].*\n\s*^)/m)
    .map((section) => ({ role: "assistant", text: section.trim() }));

/** What was written between a session file's head and its first record, or in place of records. */
function addedNotes(lines: readonly string[]): TranscriptMessage[] {
  const first = lines.findIndex((line) => RECORD.test(line));
  const before = first < 0 ? lines : lines.slice(0, first);
  return notes(before.filter((line) => !HEAD.test(line)).join("\n"));
}

function parse(text: string, source: MemorySource): { at: number; said: TranscriptMessage[] } {
  const lines = text.split("\n");
  const mark = lines.slice(0, 10).map(parseMark).find(Boolean);
  if (mark) return { at: mark.startedAt, said: [...addedNotes(lines), ...ownRecords(lines)] };
  const title = OPENCLAW_TITLE.exec(text);
  if (title) {
    const said = [...addedNotes(lines), ...openClawRecords(lines)];
    return { at: openClawTime(title, source.timeZone), said };
  }
  if (/^# Session(:| of) /.test(text) && records(lines).length > 0)
    return { at: Number.NaN, said: [] };
  const [date] = /(?<!\d)\d{4}-\d\d-\d\d(?!\d)/.exec(source.name) ?? [];
  const at = date ? momentOf(date, "12:00", source.timeZone) : Math.floor(source.modifiedAt);
  return { at, said: notes(text) };
}

/**
 * What a memory file holds: one of ours, one of OpenClaw's, or free notes such as its `MEMORY.md`.
 * A file has one date, so its lines are a millisecond apart.
 */
export function parseMemoryFile(text: string, source: MemorySource): SpokenLine[] {
  const { at, said } = parse(text.replace(/\r\n?/g, "\n").trim(), source);
  if (Number.isNaN(at)) {
    throw new Error(
      'Its date cannot be read. Write a date in its name like 2026-03-12, or make its first line like "# Session: 2026-03-12 14:30:00 UTC".',
    );
  }
  return said
    .filter(({ text }) => text !== "")
    .map(({ role, speaker, text }, index) => ({ role, speaker, text, at: at + index }));
}
