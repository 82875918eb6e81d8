import type { NoticeName } from "./machine.js";
import type { BotPolicy } from "./policy.js";

export interface Notice {
  name: NoticeName;
  values?: Readonly<Record<string, string>>;
}

export function wordNotice({ name, values = {} }: Notice, { notices }: BotPolicy): string {
  return notices[name].replace(/\{(\w+)\}/g, (whole, key: string) =>
    Object.hasOwn(values, key) ? String(values[key]) : whole,
  );
}
