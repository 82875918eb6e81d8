import { expect, test } from "vitest";
import { ADA, BOB, pass, SECOND, startScene } from "../../test/scene.js";

const CY = { id: "cy", name: "Cy" };
const costly = { outcome: "completed", text: "Fine.", usage: { costUsd: 1 } };

/** Bob reaches a limit elsewhere. Then `senders` write while the team's chat is busy with Cy's turn. */
async function waitTogether(limits, senders) {
  const bot = await startScene(({ wait }) => wait(10 * SECOND).then(() => costly), {
    limits,
    progress: false,
  });
  await bot.say("One", { chat: "other", sender: BOB });
  await pass(10 * SECOND);
  await bot.say("Busy", { chat: "team", sender: CY });
  for (const sender of senders) await bot.say(`From ${sender.name}`, { chat: "team", sender });
  for (let turns = 0; turns < 3; turns += 1) await pass(10 * SECOND);
  return {
    texts: bot.chat.posts({ chat: "team" }).map(({ text }) => text),
    inputs: bot.inputs().slice(2),
  };
}

const ORDERS = [
  ["first", [BOB, ADA]],
  ["last", [ADA, BOB]],
];

test.each(ORDERS)(
  "a sender over their budget who is %s in a batch is refused alone",
  async (_, senders) => {
    const { texts, inputs } = await waitTogether({ usdPerSenderPerDay: 1 }, senders);
    expect(texts).toEqual(["Fine.", expect.stringMatching(/^You have used up/), "Fine."]);
    expect(inputs).toEqual([expect.stringContaining("From Ada")]);
  },
);

test.each(ORDERS)(
  "a flooding sender who is %s in a batch stops nobody's turn",
  async (_, senders) => {
    const { texts, inputs } = await waitTogether({ turnsPerMinute: 1 }, senders);
    expect(texts).toEqual(["Fine.", "Fine."]);
    expect(inputs).toEqual([expect.stringContaining("From Ada")]);
  },
);
