// What people and the model say in a soak. Each text names the messages that it is about, so that a
// chat, a prompt or a memory file can be checked by reading it.

export const NEW_SESSION = "/new";
export const PRIVATE = "A private thought.";
/** The only notices that a soak gives cause for. */
export const NOTICES = {
  newSession: "New session.",
  noAnswer: "No answer.",
  interrupted: "Interrupted too often.",
} as const;

/** Progress is piece 0, and an answer's pieces count from 1. */
export interface Piece {
  label: string;
  about: number[];
  piece: number;
  of: number;
}

const QUESTION = /\bQuestion (\d+)\./g;
const PIECE = /\bAbout ([\d+]+), piece (\d+) of (\d+)\./g;
const FILLER = " word";

/** Over half of a platform's limit, so that a long answer has one piece in each part. */
const LONG_PIECE: Readonly<Record<string, number>> = { telegram: 2500, discord: 1250, slack: 2500 };

export const question = (number: number): string => `Question ${number}.`;

export const questionsIn = (text: string): number[] =>
  Array.from(text.matchAll(QUESTION), ([, number]) => Number(number));

export function piece(platform: string, about: readonly number[], at: number, of: number): string {
  const label = `About ${about.join("+")}, piece ${at} of ${of}.`;
  const length = at > 0 && of > 1 ? (LONG_PIECE[platform] ?? 0) : 0;
  return label + FILLER.repeat(length / FILLER.length);
}

export const answer = (platform: string, about: readonly number[], of: number): string =>
  Array.from({ length: of }, (_, index) => piece(platform, about, index + 1, of)).join("\n\n");

export const piecesIn = (text: string): Piece[] =>
  Array.from(text.matchAll(PIECE), ([label, about = "", at, of]) => ({
    label,
    about: about.split("+").map(Number),
    piece: Number(at),
    of: Number(of),
  }));
