import { render as discord } from "../../../../../packages/discord/src/outbound/render.js";
import { render as telegram } from "../../../../../packages/telegram/src/outbound/render.js";
import { interleave, median, timed, times } from "../sampling.js";
import { type Bench, count, type Row } from "../section.js";

/** What the loop asks for with the default `limits.parts`. */
const MOST_PARTS = 21;
const ROWS = 20;

function table(columns: number): string {
  const row = (cell: string): string => `|${times(columns, () => cell).join("|")}|`;
  return [row("head"), row("-"), ...times(ROWS, () => row("cell"))].join("\n");
}

export async function wideTable({ size }: Bench): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [platform, renderFor] of Object.entries({ Telegram: telegram, Discord: discord })) {
    const render = (text: string) => (): Promise<number> =>
      timed(() => renderFor(text, MOST_PARTS));
    const samples = await interleave(
      { wide: render(table(1000)), narrow: render(table(100)) },
      { warmUp: 1, rounds: size(7, 2) },
    );
    rows.push({
      figure: `Render a table of ${count(1000)} columns and ${ROWS} rows for ${platform}`,
      unit: "ms",
      value: median(samples.wide),
      floor: { name: "100 columns", value: median(samples.narrow) },
      note: "No other chat is served during this time.",
    });
  }
  return rows;
}
