import type { Bot } from "@turnkeeper/core/adapter";

/** What it takes to turn ids in a text into names. */
export interface Names {
  bot: Bot;
  roles: ReadonlyMap<string, { name: string; ours: boolean }>;
  channel(id: string): string | undefined;
  user(id: string): string | undefined;
  /** A person's name in this server. History leaves it out. */
  nick(id: string): string | undefined;
}

/** Matches code and escapes, which stay as typed, and tags such as `<@123>`. */
const CODE_OR_TAG = /\\.|```.*?```|``.+?``|`[^`]+`|<([^<>\n]{1,120})>/gs;

/** Each reader sees a time in their own zone, so it is written in full whatever its style. */
export function formatTime(time: number | string | undefined): string | undefined {
  const iso: string | null = new Date(time ?? Number.NaN).toJSON();
  return iso?.replace("T", " ").replace(/(:00)?\.\d+Z$/, " UTC");
}

const prefixed = (sign: string, name: string | undefined): string | undefined =>
  name === undefined ? undefined : sign + name;

const TAGS: [RegExp, (value: string, names: Names) => string | undefined][] = [
  [/^@!?(\d+)$/, (id, { bot, user }) => prefixed("@", id === bot.id ? bot.handle : user(id))],
  [
    /^@&(\d+)$/,
    (id, { bot, roles }) => prefixed("@", roles.get(id)?.ours ? bot.handle : roles.get(id)?.name),
  ],
  [/^#(\d+)$/, (id, { channel }) => prefixed("#", channel(id))],
  [/^id:(customize|browse|guide|linked-roles)(?::\d+)?$/, (page) => `#${page}`],
  [/^a?(:\w+:)\d+$/, (emoji) => emoji],
  [/^t:(-?\d+)(?::[a-zA-Z])?$/, (seconds) => formatTime(Number(seconds) * 1000)],
  // A mention of a command is written as code, so that it does not run the command.
  [/^(\/[^:`]+):\d+$/, (command) => `\`${command}\``],
];

/** Writes mentions, custom emoji and timestamps as people see them. An unknown id stays as it is. */
export function readable(text: string, names: Names): string {
  return text.replace(CODE_OR_TAG, (typed, tag = "") => {
    for (const [pattern, write] of TAGS) {
      const value = pattern.exec(tag)?.[1];
      if (value !== undefined) return write(value, names) ?? typed;
    }
    return typed;
  });
}
