const TYPES = {
  html: "text/html",
  json: "application/json",
  jsonl: "application/jsonl",
  zip: "application/zip",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** The browser reads the content after the click has returned. */
const MILLISECONDS_KEPT = 60_000;

/** Gives the file's name. */
export function download(stem: string, extension: keyof typeof TYPES, content: string | Uint8Array): string {
  const link = document.createElement("a");
  link.download = `${stem.replace(/[\\/:*?"<>|\p{Cc}]+/gu, "_").slice(0, 80) || "game"}.${extension}`;
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type: TYPES[extension] }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), MILLISECONDS_KEPT);
  return link.download;
}
