import { randomUUID } from "node:crypto";
import { haveRolesChanged, ownersToLookUp } from "@turnkeeper/core/internal";
import type { BotScope, Conversation } from "../scope.js";
import { record } from "../store/shared-journal.js";

/** Each owner costs a request, so a conversation looks up all of its owners only this often. */
const ROLES_FRESH_MS = 5 * 60_000;

/** For each bot, when each conversation last looked up all of its owners. */
const lookups = new WeakMap<BotScope, Map<string, number>>();

function recentLookups(scope: BotScope, now: number): Map<string, number> {
  const recent = lookups.get(scope) ?? new Map<string, number>();
  lookups.set(scope, recent);
  for (const [id, at] of recent) if (Math.abs(now - at) >= ROLES_FRESH_MS) recent.delete(id);
  return recent;
}

/** Journals the changed roles of those who own a fact or a schedule. A due schedule's owner is always looked up. */
export async function updateRoles(conversation: Conversation, signal: AbortSignal): Promise<void> {
  const { scope, id, address, journal } = conversation;
  if (!scope.channel.rolesOf) return;
  const now = Date.now();
  const recent = recentLookups(scope, now);
  const which = recent.has(id) ? "due" : "all";
  const people = ownersToLookUp(journal.state, which, now);
  for (const person of people) {
    const roles = await scope.channel.rolesOf(address, person, signal);
    signal.throwIfAborted();
    if (!roles || !haveRolesChanged(journal.state, person, roles)) continue;
    const entry = { type: "roles-changed", at: Date.now(), person, roles };
    await record(scope, { conversation: id, key: `roles:${randomUUID()}`, entry }, signal);
  }
  if (which === "all" && people.length > 0) recent.set(id, now);
}
