import type { Button } from "@turnkeeper/core/adapter";
import { displayWidth } from "@turnkeeper/markdown";
import type { InlineKeyboardMarkup } from "grammy/types";

/** About how many characters fit across a phone, and how many a button's margins take. */
const ROW_WIDTH = 42;
const MARGINS = 2;
/** With more buttons in a row, each would be too narrow for a thumb. */
const MAX_IN_ROW = 5;

/** The buttons of a row are equally wide, and a label that does not fit is cut. */
export function keyboardOf(buttons: readonly Button[]): InlineKeyboardMarkup | undefined {
  if (buttons.length === 0) return undefined;
  const widest = Math.max(...buttons.map(({ label }) => displayWidth(label)));
  const fitting = Math.min(MAX_IN_ROW, Math.floor(ROW_WIDTH / (widest + MARGINS)) || 1);
  const rows = Math.ceil(buttons.length / fitting);
  const inRow = Math.ceil(buttons.length / rows);
  const keys = buttons.map(({ label, value }) => ({ text: label, callback_data: value }));
  return {
    inline_keyboard: Array.from({ length: rows }, (_, row) =>
      keys.slice(row * inRow, (row + 1) * inRow),
    ),
  };
}
