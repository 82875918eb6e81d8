import { ofType, type Room } from "./room.js";
import type { Stack } from "./stack.js";

/** On a slow machine a reminder can come before the kill. The next, longer delay is then tried. */
const DELAYS_SECONDS = [3, 10, 30];

async function pending(room: Room, after: number): Promise<string | undefined> {
  const journal = await room.journal();
  const set = ofType(journal, "scheduled").findLast(({ at }) => at >= after);
  return ofType(journal, "schedule-fired").some(({ id }) => id === set?.id) ? undefined : set?.id;
}

/**
 * Asks for a reminder in each chat, kills the bot before it is due, and starts it again.
 * Gives how often it then came in each chat, or nothing if none was waiting at the kill.
 */
export async function remindThroughKill(
  { bot, changes, rooms }: Stack,
  note: (text: string) => void,
): Promise<number[] | undefined> {
  for (const seconds of DELAYS_SECONDS) {
    const askedAt = Date.now();
    await Promise.all(rooms.map((room) => room.ask(`Remind me in ${seconds} seconds to stretch.`)));
    const { pid } = bot.state();
    await bot.stop("SIGKILL");
    note(`SIGKILL to pid ${pid}, then a restart`);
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
          const fired = ofType(await room.journal(), "schedule-fired");
          return id === undefined || fired.some((entry) => entry.id === id);
        });
        await room.quiet();
        const since = room.lines().slice(from);
        return since.filter(({ text }) => /stretch/i.test(text)).length;
      }),
    );
    if (waiting.every(({ id }) => id !== undefined)) return counts;
  }
  return undefined;
}
