import { searchTerms } from "@turnkeeper/core";

// The scripted model's stand-in for understanding: shared words, and a few everyday topics.

const ASKS =
  /[?？]|^(?:(?:and|so|ok|okay|hey|please),? )*(?:whats?|who|whose|where|when|which|why|how|tell me|remind me|(?:do|did|can|could) (?:you|i)|am i|is (?:my|it|the))\b/i;

const FILLER = new Set(
  `a about again am an and are at be called can could did do does for from get go had has have how i
   in is it know m me my name named of on or our please remember remind s said say t tell that the
   this to told was we were what whats when where which who why will with would you your`.split(
    /\s+/,
  ),
);

const TOPICS = [
  "pet animal cat kitten dog puppy parrot rabbit hamster fish horse",
  "live home city town country address move based house flat apartment",
  "job work profession occupation living career employer company nurse teacher engineer developer programmer doctor",
  "food eat dish meal dinner lunch allergic allergy avoid vegan vegetarian pizza pasta sushi",
  "drink beverage tea coffee beer wine juice",
  "car drive vehicle ride bike bicycle commute",
  "instrument music play piano guitar cello violin drums",
  "family sibling relative sister brother mother mum mom father dad parent",
  "child children kid son daughter",
  "partner spouse married wife husband girlfriend boyfriend",
  "birthday born age old",
  "trip travel holiday vacation fly flight visit",
  "colour color red green blue yellow purple orange black",
  "hobby sport fun run climb swim tennis football chess",
];

const stem = (word: string): string => word.replace(/(?<=.{3})(?:ing|ed|es|e|s)$/, "");
const topics = TOPICS.map((topic) => topic.split(" "));
const stems = (words: readonly string[]): Set<string> => new Set(words.map(stem));

export const isQuestion = (text: string): boolean => ASKS.test(text);

export const sentences = (text: string): string[] => text.split(/(?<=[.!?])\s+|(?<=[。？])|\n+/);

export function keywords(text: string): string[] {
  const words = searchTerms(text).filter((word) => !FILLER.has(word));
  // The word "name" alone is ignored, since pets and people all have one.
  return /\b(my name|who am i|call me|i am called)\b/i.test(text) ? [...words, "name"] : words;
}

/** The words of each topic that the text touches. */
export function relatedWords(text: string): string[] {
  const own = stems(keywords(text));
  return topics.filter((topic) => topic.some((word) => own.has(stem(word)))).flat();
}

/** The statements that fit the question best. A shared word counts for more than a shared topic. */
export function bestMatches(question: string, statements: readonly string[]): string[] {
  const [own, related] = [stems(keywords(question)), stems(relatedWords(question))];
  const scores = statements.map((text) => {
    const words = [...stems(keywords(text))];
    const isRelated = words.some((word) => related.has(word) && !own.has(word));
    return 2 * words.filter((word) => own.has(word)).length + Number(isRelated);
  });
  const best = Math.max(1, ...scores);
  return statements.filter((_, index) => scores[index] === best);
}
