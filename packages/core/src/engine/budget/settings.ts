import type { NoticesOf } from "../kernel/settings.js";

export const notices = {
  budget: "I have used up today's budget. I can answer again from {time}.",
  senderBudget: "You have used up your budget for today. I can answer you again from {time}.",
  budgetWarning: "80% of today's budget is spent: {spent} of {cap}.",
};

export type BudgetSettings = NoticesOf<typeof notices>;
