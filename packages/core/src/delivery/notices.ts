/** What Turnkeeper itself says in a chat. The operator can reword each; `{name}` is filled in. */
export const NOTICES = {
  noAnswer: "I have no answer to that. Please try asking another way.",
  failed: "Something went wrong, and I could not finish my answer. Please try again.",
  interrupted: "I was interrupted too often to answer that. Please ask again.",
  auth: "I cannot sign in to the model. My operator needs to check its credentials.",
  billing: "The model's account is out of credit. My operator needs to check it.",
  limited: "I have reached a usage limit. Please try again later.",
  limitedUntil: "I have reached a usage limit. Please try again after {time}.",
  overloaded: "The model is busy or out of reach. Please try again shortly.",
  stalled: "The model stopped responding. Please try again.",
  tooBig: "That message is too big for me to read. Please send a shorter one.",
  declined: "The model declined to answer that. If this keeps happening, try /new.",
  unknownModel: "That model is not available. Choose another with /model.",
  flood: "That is too many messages at once. Please wait a minute, then ask again.",
  newSession: "Started a new session.",
  stopped: "Stopped.",
  nothingToStop: "There is nothing to stop.",
  compacted: "Compacted the session.",
  nothingToCompact: "There is nothing to compact yet.",
  model: "Model: `{model}`",
  badModel: "That is not a model that I can use. Try {models}.",
  adminsOnly: "Only an admin can do that.",
  status: "Model: `{model}`\nSession age: {age}\nContext: {context}\nCost: {cost}",
  help: "{commands}",
  approval: "May I run `{tool}` with this input?\n\n{input}",
  allowed: "Allowed.",
  denied: "Denied.",
  expired: "That request is no longer open.",
} as const;

export type NoticeName = keyof typeof NOTICES;
export type NoticeWording = Partial<Record<NoticeName, string>>;

export interface Notice {
  name: NoticeName;
  values?: Readonly<Record<string, string>>;
}

export function wordNotice({ name, values = {} }: Notice, wording: NoticeWording): string {
  const template = wording[name] ?? NOTICES[name];
  return template.replace(/\{(\w+)\}/g, (whole, key: string) =>
    Object.hasOwn(values, key) ? String(values[key]) : whole,
  );
}
