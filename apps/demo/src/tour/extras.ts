import { remindThroughKill } from "../stack/reminder.js";
import type { Room } from "../stack/room.js";
import type { Stack } from "../stack/stack.js";

async function chooses(room: Room, { changes }: Stack): Promise<boolean> {
  const asked = room.ask("Help me choose: tea or coffee?");
  const pressed = changes
    .until("the buttons", async () => room.lines().find(({ buttons }) => buttons?.length)?.post)
    .then((post) => room.press(post, "coffee"));
  const [{ posts }] = await Promise.all([asked, pressed]);
  return posts.at(-1) === "You chose coffee.";
}

async function sendsFile(room: Room): Promise<boolean> {
  await room.ask("I adopted a puppy named Biscuit.");
  await room.ask("Send me my notes as a file.");
  return room.lines().filter(({ file }) => file?.text.includes("Biscuit")).length === 1;
}

/** Plays a file, a question and a reminder. Gives each claim, with whether it held in each room. */
export async function playExtras(stack: Stack): Promise<Record<string, boolean[]>> {
  const { rooms } = stack;
  const files = await Promise.all(rooms.map(sendsFile));
  const choices = await Promise.all(rooms.map((room) => chooses(room, stack)));
  const reminders = await remindThroughKill(stack, () => {});
  return {
    "the file arrives, once": files,
    "the pressed button reaches the model": choices,
    "the reminder outlives SIGKILL, and comes once": rooms.map((_, at) => reminders?.[at] === 1),
  };
}
