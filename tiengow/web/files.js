// Text in and out of the page: files and the clipboard.

const FILE_LIMIT = 4_000_000; // room for the longest match, even as UTF-16

/** A chosen file's text, as Notepad or a spreadsheet may have saved it. */
export async function readText(file) {
  if (file.size > FILE_LIMIT) throw new Error(`${file.name} is too big: the limit is ${FILE_LIMIT / 1e6} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [first, second] = bytes;
  let encoding = "utf-8";
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) encoding = "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) encoding = "utf-16be";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} cannot be read as text. Save it as UTF-8 and try again.`);
  }
}

export function saveText(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Whether the text reached the clipboard. Browsers allow it only on secure pages, and may refuse even then. */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
