import { ofType } from "../stack/journal.js";
import type { Room } from "../stack/room.js";
import type { Stack } from "../stack/stack.js";

/** On a slow machine a reminder can come before the kill. The next, longer delay is then tried. */
const DELAYS_SECONDS = [3, 10, 30];

/** The reminder that was set after `after`, unless its post has arrived or is on its way. */
async function pending(room: Room, after: number): Promise<string | undefined> {
  const journal = await room.journal();
  const set = ofType(journal, "scheduled").findLast(({ at }) => at >= after);
  return ofType(journal, "schedule-fired").some(({ id }) => id === set?.id) ? undefined : set?.id;
}

/**
 * Asks for a reminder in each chat, kills the bot before it is due, and starts it again.
 * Gives how often it then came in each chat, or nothing if none was waiting at the kill.
 */
export async function remindThroughKill(stack: Stack): Promise<number[] | undefined> {
  const { bot, changes, rooms } = stack;
  for (const seconds of DELAYS_SECONDS) {
    const askedAt = Date.now();
    // The number tells this reminder from any other that is due meanwhile.
    const number = String(askedAt).slice(-4);
    await Promise.all(
      rooms.map((room) => room.ask(`Remind me in ${seconds} seconds to call extension ${number}.`)),
    );
    await bot.kill();
    const waiting = await Promise.all(
      rooms.map(async (room) => ({
        room,
        id: await pending(room, askedAt),
        from: room.lines().length,
      })),
    );
    await bot.start();
    const counts = await Promise.all(
      waiting.map(async ({ room, id, from }) => {
        await changes.until(`the reminder on ${room.name}`, async () => {
          const journal = await room.journal();
          const fired = ofType(journal, "schedule-fired").find((entry) => entry.id === id);
          return !id || ofType(journal, "reply-ended").some(({ seq }) => fired && seq > fired.seq);
        });
        await room.quiet();
        const since = room.lines().slice(from);
        return since.filter(({ text }) => text.includes(`extension ${number}`)).length;
      }),
    );
    if (waiting.every(({ id }) => id !== undefined)) return counts;
  }
  return undefined;
}
