import { count, type LimitsOf, type NoticesOf, seconds } from "../kernel/settings.js";

export const limits = {
  openQuestions: count.default(4),
  approvalSeconds: seconds.default(300),
};

export const notices = {
  approval: "May I run `{tool}` with this input?\n\n{input}",
  mayHaveRun: "{call} may have run before the restart. Shall I run it again?",
  tookTooLong: "{call} took too long, and may have run all the same. Shall I run it again?",
  hasRun: "{call} has already run for this request. Shall I run it again?",
  network: "May a sandboxed command connect to {host}?",
  lastingYes:
    "A yes holds for every later call in this chat, until an admin revokes it with /rules. It adds the rule {rules}.",
  voiceUnheard:
    "I could not make out that voice message. Please type your answer, or press a button.",
  restInFile: "All of it is in the file above.",
  alwaysAdds: "Always allow adds the rule {rules} to this chat.",
  plan: "Shall I go ahead with this plan? To change it, send `/deny` and what you want instead.",
  planSentBack: "Sent back.",
  questionOpen:
    "I am waiting for an answer to my open question, and will come to your message after that.",
  approvalOpen:
    "I am still waiting for this. Please press a button, or send `/deny` and a reason. I will read your message after that.",
  planOpen:
    "This plan is still open. Please press Approve, or send `/deny` and what to change. I will read your message after that.",
  chooseOne: "Press one, or reply with your own answer.",
  chooseSeveral: "Press all that apply and then Done, or reply with your own answer.",
  allowed: "Allowed.",
  alwaysAllowed: "Allowed, and from now on. /rules lists and revokes such rules.",
  denied: "Denied.",
  chosen: "Chosen: {choices}",
  ticked: "So far: {choices}. Press Done to send it.",
  notYours: "That question is for whoever asked me.",
  expired: "That request is no longer open.",
  withdrawn:
    "I was restarted while I waited for an answer, and did not come back to that question. Its buttons no longer count.",
};

export type QuestionSettings = LimitsOf<typeof limits> & NoticesOf<typeof notices>;
