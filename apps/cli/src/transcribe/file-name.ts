const EXTENSIONS: Readonly<Record<string, string>> = {
  mpeg: "mp3",
  mp3: "mp3",
  mp4: "m4a",
  m4a: "m4a",
  wav: "wav",
  webm: "webm",
  flac: "flac",
};

/** Services tell the format by the file's name. The default is Ogg, which most voice notes are. */
export function audioFileName(mimeType: string = ""): string {
  const [, subtype = ""] = /\/(?:x-)?([a-z\d]+)/.exec(mimeType.toLowerCase()) ?? [];
  return `voice.${Object.hasOwn(EXTENSIONS, subtype) ? EXTENSIONS[subtype] : "ogg"}`;
}
