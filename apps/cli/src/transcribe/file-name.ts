const EXTENSIONS: Readonly<Record<string, string>> = {
  mpeg: "mp3",
  mp3: "mp3",
  mp4: "m4a",
  m4a: "m4a",
  wav: "wav",
  webm: "webm",
  flac: "flac",
};

/** Services tell the format by the name. A voice note is Ogg on both platforms. */
export function audioFileName(mimeType: string = ""): string {
  const [, subtype = ""] = /\/(?:x-)?([a-z\d]+)/.exec(mimeType.toLowerCase()) ?? [];
  return `voice.${Object.hasOwn(EXTENSIONS, subtype) ? EXTENSIONS[subtype] : "ogg"}`;
}
