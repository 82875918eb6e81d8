import { shorten } from "@turnkeeper/channel-kit";

const LONGEST_TITLE = 100;

/** Makes the title of a thread or a forum's post from a text's first words. */
export const threadTitle = (text: string): string =>
  shorten(text.replace(/\s+/g, " ").trim(), LONGEST_TITLE);
