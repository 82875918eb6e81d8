import type { NoticesOf } from "../kernel/settings.js";

/** The line that ends the post of a question that is over. */
export const notices = {
  allowedBy: "Allowed by {name}.",
  alwaysAllowedBy: "Allowed from now on by {name}.",
  deniedBy: "Denied by {name}.",
  approvedBy: "Approved by {name}.",
  sentBackBy: "Sent back by {name}.",
  chosenBy: "Chosen by {name}: {choices}",
  answeredBy: "Answered by {name}.",
  timedOut: "Nobody answered in time.",
  closedUnanswered: "Closed without an answer.",
  /** This stands for the name of a person who has been erased. */
  somebody: "somebody",
};

export type QuestionPostSettings = NoticesOf<typeof notices>;
