// Text in and out of the page: files and the clipboard.

const FILE_LIMIT = 4_000_000; // as in activities/files.py, which refuses anything longer

/** A chosen file's bytes, in base64. Python makes them into text. */
export function readFile(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} could not be opened. Copy it to this device and try again.`));
    reader.readAsDataURL(file.slice(0, FILE_LIMIT + 1));
  });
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
