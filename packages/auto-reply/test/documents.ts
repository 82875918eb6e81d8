// Small PDF and Word files, laid out as their standards say.

import { deflateSync } from "node:zlib";
import { zipSync } from "fflate";

/** A PDF of one page for each content stream. */
export function pdfOf(...contents: (string | Buffer)[]): Buffer {
  const font = "<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";
  const kids = contents.map((_, page) => `${3 + 2 * page} 0 R`).join(" ");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Kids[${kids}]/Count ${contents.length}>>`,
    ...contents.flatMap((content, page) => {
      const stream = deflateSync(content).toString("latin1");
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources${font}/Contents ${4 + 2 * page} 0 R>>`,
        `<</Length ${stream.length}/Filter/FlateDecode>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(`${file}${table}${trailer}`, "latin1");
}

export const pdfLine = (text: string): string => `BT /F1 12 Tf 72 720 Td (${text}) Tj ET`;

export const paragraph = (text: string): string => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;

export function docxOf(body: string, more: Record<string, Uint8Array> = {}): Buffer {
  const space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const document = `<w:document xmlns:w="${space}"><w:body>${body}</w:body></w:document>`;
  return Buffer.from(zipSync({ "word/document.xml": Buffer.from(document), ...more }));
}
