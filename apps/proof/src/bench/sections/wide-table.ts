import { discord } from "@turnkeeper/discord";
import { telegram } from "@turnkeeper/telegram";
import { Client } from "discord.js";
import { Bot } from "grammy";
import { interleave, median, timed, times } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";

/** What the loop asks for with the default `limits.parts`. */
const MOST_PARTS = 21;
const ROWS = 20;

function table(columns: number): string {
  const row = (cell: string): string => `|${times(columns, () => cell).join("|")}|`;
  return [row("head"), row("-"), ...times(ROWS, () => row("cell"))].join("\n");
}

/** No channel is started, so nothing connects. */
export async function wideTable({ scope, size }: Bench): Promise<Row[]> {
  const client = await scope.own(
    () => new Client({ intents: [] }),
    (made) => made.destroy(),
  );
  const channels = [telegram(new Bot("7:unused"), { chats: [] }), discord(client, { chats: [] })];
  const rows: Row[] = [];
  for (const channel of channels) {
    const render = (text: string) => (): Promise<number> =>
      timed(() => channel.render(text, MOST_PARTS));
    const samples = await interleave(
      { wide: render(table(1000)), narrow: render(table(100)) },
      { warmUp: 1, rounds: size(7, 2) },
    );
    rows.push({
      figure: `Render a table of ${count(1000)} columns and ${ROWS} rows for ${channel.platform}`,
      unit: "ms",
      value: median(samples.wide),
      floor: { name: "100 columns", value: median(samples.narrow) },
      note: "No other chat is served during this time.",
    });
  }
  return rows;
}
