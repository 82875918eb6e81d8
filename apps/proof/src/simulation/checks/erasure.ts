// Erased text leaves the journal and the model's input, and all other text stays. The messages
// `a00`, `a01` and `a02` come from the plot `takeBack`.

import assert from "node:assert/strict";
import { type Checks, ofType } from "../check.js";
import type { Outcome } from "../outcome.js";

function itErases({ erasure, journals, modelInputs, deeds, storedSessions }: Outcome): void {
  if (!erasure) return;
  const erased = erasure === "retention" ? /said-a0[01]/ : /said-a01/;
  const journal = journals.get("a") ?? [];
  assert.doesNotMatch(JSON.stringify(journal), erased);
  assert.doesNotMatch(storedSessions, erased);

  // A turn that has both messages keeps its fact in both names, so the fact goes with either person.
  const isShared = ofType(journal, "fact-kept").some(({ by }) => by.length > 1);
  const lastingFacts = deeds
    .filter(({ kind, asked }) => kind === "fact" && asked < "a02")
    .filter(({ asked }) => erasure !== "person" || (asked === "a00" && !isShared));
  const laterInputs = modelInputs.filter(({ history }) => history.includes("said-a02"));
  assert.ok(laterInputs.length > 0, "the next message has a turn");
  for (const { history } of laterInputs) {
    assert.doesNotMatch(history, erased);
    if (erasure !== "retention") assert.match(history, /said-a00/, "the other message stays");
    for (const { text } of lastingFacts) assert.ok(history.includes(text), `${text} stays`);
  }
}

export const checks: Checks = {
  eachSeed: [itErases],
  mustReach: ["deleted", "erased", "trimmed", "recalled"],
};
