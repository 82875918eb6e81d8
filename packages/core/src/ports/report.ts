/** Something that an operator may want to know. It holds no token and no chat text. */
export interface Report {
  level: "debug" | "info" | "warn" | "error";
  /** A stable name to filter and count by, such as `turn-ended`. */
  event: string;
  /** One line for people. A fault comes with its remedy. */
  message: string;
  conversation?: string;
  detail?: Readonly<Record<string, string | number | boolean | undefined>>;
}

export type Reporter = (report: Report) => void;
