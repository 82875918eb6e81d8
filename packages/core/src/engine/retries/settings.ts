import { type LimitsOf, type NoticesOf, seconds } from "../kernel/settings.js";

export const limits = {
  // Six hours outlast a subscription's five-hour limit.
  outageSeconds: seconds.default(6 * 3600),
};

export const notices = {
  waitingForModel: "The model is busy or out of reach. I will keep trying, unless you send /stop.",
  waitingForLimit: "I have reached a usage limit. I will keep trying, unless you send /stop.",
  waitingUntil: "I have reached a usage limit. I will go on after {time}, unless you send /stop.",
  waitingForAgent:
    "My agent does not start, and my operator needs to check it. I will keep trying, unless you send /stop.",
  unavailable: "My agent does not start, so I have given up. Please ask again later.",
  overloaded: "The model is busy or out of reach, so I have given up. Please ask again later.",
  limited: "I have reached a usage limit, and have given up. Please ask again later.",
  limitedUntil: "I have reached a usage limit. Please ask again after {time}.",
  postponed: "A scheduled task cannot reach the model. I will run it after {time}.",
};

export type RetrySettings = LimitsOf<typeof limits> & NoticesOf<typeof notices>;
