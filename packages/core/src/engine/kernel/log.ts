import type { Report } from "../../ports/report.js";
import type { AnyEntry } from "./entry.js";

export type LogLine = Pick<Report, "level" | "message" | "detail">;

/**
 * For each type of entry, what the log says when one is written, or `false` for nothing. A log line
 * never holds anything that was said in a chat. `provider` is the runner's name.
 */
export type Logs<E extends AnyEntry> = {
  [Type in E["type"]]?: (entry: Extract<E, { type: Type }>, provider: string) => LogLine | false;
};

export function line(level: Report["level"], message: string, detail = {}): LogLine {
  return { level, message, detail };
}
