// A command can print the bot's own configuration, and the model can repeat it. So calls and the
// model's words are redacted before they are journalled or posted.

import type { RunEvent } from "@turnkeeper/core";
import type { Permission } from "@turnkeeper/core/internal";
import type { Services } from "../../scope.js";

type Redact = (text: string) => string;

const redactorOf =
  (adapters: readonly { redact?: Redact | undefined }[]): Redact =>
  (text) =>
    adapters.reduce((left, adapter) => adapter.redact?.(left) ?? left, text);

/** The text without the tokens, keys and passwords of any of this process's adapters. */
export const redact = ({ runners, store, channels }: Services, text: string): string =>
  redactorOf([...runners.all, store, ...channels])(text);

function redactValue<T>(hide: Redact, value: T): T {
  if (typeof value === "string") return hide(value) as T;
  if (Array.isArray(value)) return value.map((item) => redactValue(hide, item)) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(redactValue(hide, Object.entries(value))) as T;
}

/** The request as the chat may see it. A rule that quotes a secret is not offered. */
export function withoutSecrets(services: Services, event: Permission): Permission {
  const hide: Redact = (text) => redact(services, text);
  return {
    ...event,
    input: redactValue(hide, event.input),
    view: redactValue(hide, event.view),
    rules: event.rules?.filter((rule) => hide(rule) === rule),
  };
}

/**
 * An event without the bot's tokens in the model's own words. A database's password is not looked
 * for, because it is often an ordinary word, which would then vanish from every answer.
 */
export function withoutTokens({ runners, channels }: Services, event: RunEvent): RunEvent {
  const hide = redactorOf([...runners.all, ...channels]);
  if (event.type === "tool") return { ...event, input: redactValue(hide, event.input) };
  return "text" in event ? { ...event, text: hide(event.text) } : event;
}
