import type { Fault, Path } from "./document.js";
import { type ConfigFile, PLATFORMS } from "./schema.js";

/** Each place that names a profile which `claude.profiles` does not have. */
export function unknownProfiles(config: ConfigFile): Fault[] {
  const known = Object.keys(config.claude.profiles);
  const has =
    known.length > 0 ? `It has ${known.map((it) => `"${it}"`).join(", ")}.` : "Add it there.";
  const check = ({ profile }: { profile?: string | undefined }, at: Path): Fault[] =>
    profile === undefined || known.includes(profile)
      ? []
      : [{ path: [...at, "profile"], message: `claude.profiles has no such profile. ${has}` }];
  return [
    ...check(config, []),
    ...PLATFORMS.flatMap((platform) =>
      (config[platform]?.chats ?? []).flatMap((chat, at) => check(chat, [platform, "chats", at])),
    ),
  ];
}
