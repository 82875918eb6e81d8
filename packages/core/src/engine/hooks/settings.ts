import { seconds } from "../kernel/settings.js";

export const limits = {
  hookSeconds: seconds.default(120),
};
