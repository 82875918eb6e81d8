// A summary forgets how things were put, so a compacted session is told the last messages again.

import { laterMark, type Mark } from "../kernel/mark.js";
import type { Gap } from "./catch-up.js";
import type { Policy } from "./needs.js";
import { contextLimit } from "./settings.js";
import { originOf, type Session } from "./state.js";

/** At four characters a token, the last messages fill an eighth of `session.contextTokens`. */
const CHARS_PER_LIMIT_TOKEN = 0.5;
const LEAST_CHARS = 4000;

export function lastMessagesGap(session: Session, upTo: Mark, policy: Policy): Gap {
  const { recapChars } = policy.session;
  const share = Math.max(LEAST_CHARS, contextLimit(policy) * CHARS_PER_LIMIT_TOKEN);
  const { from, skipped } = originOf(session);
  return {
    from: laterMark(from, session.withheldUpTo),
    skipped,
    upTo,
    requests: [],
    steered: [],
    known: [],
    excluded: session.excluded,
    budgetChars: Math.min(recapChars, share),
    lastExchangeChars: recapChars,
  };
}
