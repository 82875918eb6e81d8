import { randomUUID } from "node:crypto";
import { parseConversationId } from "@turnkeeper/core";
import { holdsAny, namesOf } from "@turnkeeper/core/internal";
import { pause } from "@turnkeeper/waiting";
import { carryOut, eraseLocally } from "../effects/erase.js";
import type { Services } from "../scope.js";
import { conversationsOf, nextTick, pacedReader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";

/** How long a bot that holds a conversation may take to end a job, once the rewriting is done. */
const HOLDER_SHOWS_WITHIN = 15_000;

/** Erasing a transcript ends its CLI, so a bot in another process does it itself, after the run. */
async function isRunningElsewhere(services: Services, id: string, seq: number): Promise<boolean> {
  if (services.bots.size > 0) return false;
  for (const until = Date.now() + HOLDER_SHOWS_WITHIN; Date.now() < until; ) {
    const { turn, erasure } = await loadState(services.store, id);
    if (!turn?.run?.hasDeleted) return false;
    if (erasure.every((job) => job.seq !== seq)) return true;
    await pause(250, services.closing);
    services.closing.throwIfAborted();
  }
  return false;
}

/** The job is recorded first, so a bot finishes it if this process does not. */
export async function forgetPerson(
  services: Services,
  who: string,
): Promise<{ conversations: number }> {
  const { store } = services;
  const [, platform, person] = /^([^:\s]+):([^:\s]+)$/.exec(who.trim()) ?? [];
  if (!platform || !person)
    throw new Error(`"${who}" names no person. Write it as platform:id, such as telegram:4242.`);

  const names = new Set<string>();
  const [withMessages, others]: [string[], string[]] = [[], []];
  for await (const id of conversationsOf(store, encodeURIComponent(platform))) {
    const found = await namesOf(person, pacedReader(store, id));
    for (const name of found) names.add(name);
    (found.length > 0 ? withMessages : others).push(id);
    await nextTick();
  }
  const jobs: { id: string; seq: number }[] = [];
  // Their own messages go last: after a crash, a second call learns their names from those.
  for (const id of [...others, ...withMessages]) {
    const read = pacedReader(store, id);
    const direct = parseConversationId(id).chat === person;
    await nextTick();
    if (!(await holdsAny({ person, names, direct }, read))) continue;
    const target = { person, names: [...names], direct };
    const entry = { type: "erased", at: Date.now(), ...target, endsSessions: true } as const;
    await recordOnce(store, { conversation: id, key: `erased:${randomUUID()}`, entry });
    const recent = await read({ types: ["erased"], newestFirst: true, limit: 20 });
    jobs.push({
      id,
      seq: recent.find((it) => it.type === "erased" && it.person === person)?.seq ?? 0,
    });
  }
  for (const { id, seq } of jobs) {
    await carryOut(services, id, seq, { state: await loadState(store, id) });
    if (!(await isRunningElsewhere(services, id, seq))) await eraseLocally(services, id, seq);
  }
  return { conversations: jobs.length };
}
