// A command can print the bot's own configuration, so calls are redacted before they are journalled.

import type { Permission } from "@turnkeeper/core/internal";
import type { Services } from "../../scope.js";

/** The text without the tokens, keys and passwords of any of this process's adapters. */
export function redact({ runner, store, channels }: Services, text: string): string {
  const adapters = [runner, store, ...channels];
  return adapters.reduce((left, adapter) => adapter.redact?.(left) ?? left, text);
}

function redactValue<T>(services: Services, value: T): T {
  if (typeof value === "string") return redact(services, value) as T;
  if (Array.isArray(value)) return value.map((item) => redactValue(services, item)) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(redactValue(services, Object.entries(value))) as T;
}

/** The request as the chat may see it. A rule that quotes a secret is not offered. */
export const withoutSecrets = (services: Services, event: Permission): Permission => ({
  ...event,
  input: redactValue(services, event.input),
  view: redactValue(services, event.view),
  rules: event.rules?.filter((rule) => redact(services, rule) === rule),
});
