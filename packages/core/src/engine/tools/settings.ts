import { seconds } from "../kernel/settings.js";

export const limits = {
  toolSeconds: seconds.default(60),
};
