import { extname } from "node:path/posix";
import type { Body, Media } from "../api/message.js";
import { flatten, ownEmbeds } from "./rich-content.js";

/** A file that a message shows. */
export interface ShownFile {
  /** Identifies the file in a fresh copy of the message, once its link has expired. */
  id: string;
  url: string | undefined;
  name: string;
  mimeType: string | undefined;
  bytes?: number | undefined;
  /** The file's alt text. */
  description: string | undefined;
}

/** `url` may be anybody's server, so only Discord's own copy is ever fetched. */
function mediaFile({ id, proxy_url, content_type, description }: Media, index: number): ShownFile {
  const name = proxy_url?.split("?")[0]?.split("/").at(-1) || "image";
  return { id: id ?? String(index), url: proxy_url, name, mimeType: content_type, description };
}

/** The uploads, and the pictures and files inside embeds and components. */
export function filesOf(body: Body): ShownFile[] {
  const uploads = body.attachments.map(
    ({ id = "0", url, filename, title, content_type, size, description }): ShownFile => {
      // Discord strips `filename` down to ASCII, and keeps the name that people see in `title`.
      const extension = extname(filename);
      const name = title?.endsWith(extension) ? title : title ? title + extension : filename;
      return { id, url, name, mimeType: content_type, bytes: size, description };
    },
  );
  const embeds = ownEmbeds(body);
  const pictures = embeds.flatMap(({ image }, index) => (image ? mediaFile(image, index + 1) : []));
  const inComponents = flatten([...body.components, ...embeds.flatMap((one) => one.components)])
    .flatMap(({ media, file, name, size, description }, index): ShownFile | [] => {
      const shown = media ?? file;
      if (!shown) return [];
      const found = mediaFile(shown, embeds.length + index + 1);
      return { ...found, name: name ?? found.name, bytes: size, description };
    })
    .filter(({ name }) => !body.attachments.some(({ filename }) => filename === name));
  return [...uploads, ...pictures, ...inComponents];
}
