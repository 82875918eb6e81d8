import type { Part } from "@turnkeeper/core";
import { checkParts, type Situation } from "@turnkeeper/core/internal";
import type { BotScope } from "../scope.js";
import { reportFault } from "../supervision/faults.js";

/** Each step renders the same few texts again, so the latest results are cached. */
const MOST_REMEMBERED = 4;

export function createRenderer(scope: BotScope, id: string): Situation["render"] {
  const remembered: { markdown: string; parts: Part[] | undefined }[] = [];

  function render(markdown: string): Part[] | undefined {
    try {
      // One part past the limit shows that the reply is too long.
      return checkParts(scope.channel.render(markdown, scope.policy.limits.parts + 1));
    } catch (error) {
      const what = "the channel could not render a reply";
      reportFault({ scope, id }, { event: "render-failed", what }, error, [markdown]);
      return undefined;
    }
  }

  return (markdown) => {
    const known = remembered.find((it) => it.markdown === markdown);
    if (known) return known.parts;
    const parts = render(markdown);
    if (remembered.push({ markdown, parts }) > MOST_REMEMBERED) remembered.shift();
    return parts;
  };
}
