import { ofType, requestOf } from "../stack/journal.js";
import type { Exchange } from "../stack/room.js";
import type { Stack } from "../stack/stack.js";

export const CHANGE = "Change of plan: say Sunday when it is done.";

/** Whether the second message joined the running turn, and did not get a turn of its own. */
export const wasSteered = ({ entries }: Exchange): boolean =>
  ofType(entries, "steered").length === 1 && ofType(entries, "turn-started").length === 1;

/** Starts a slow job in each chat, and writes again while it runs. */
export async function steer({ changes, office, rooms }: Stack): Promise<Exchange[]> {
  async function interrupt(): Promise<void> {
    await changes.until("the slow jobs", async () => office.runningJobs() >= rooms.length);
    await Promise.all(
      rooms.map((room) => {
        const id = room.say(CHANGE);
        return changes.until(`the bot on ${room.name}`, async () =>
          requestOf(await room.journal(), id),
        );
      }),
    );
    office.finishJobs();
  }
  // A job that /stop cut off may still be running, and must not be taken for one of these.
  office.finishJobs();
  const asked = rooms.map((room) => room.ask("Start a slow job."));
  const [, ...exchanges] = await Promise.all([interrupt(), ...asked]);
  return exchanges;
}
