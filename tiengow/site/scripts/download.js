// A chapter or a lab as a notebook to take away, with this site's address and the reader's changes in it.

import { firstClickTest } from "./controls.js";
import { describeFailure } from "./describe-failure.js";
import { fetchFile } from "./fetch-file.js";
import { saveText } from "./files.js";
import { toNotebookOutput } from "./hand-in.js";

// The address goes into a shell's command and into Markdown, where these characters have meanings.
const escapeAddress = (address) => address.replace(/[$!'()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

/** Put the page's code into a notebook's cells. From the first change down, an output is the reader's own or absent. */
function takeEdits(notebook, lab) {
  let isBelowEdit = false;
  for (const stored of notebook.cells.filter(({ cell_type }) => cell_type === "code")) {
    const cell = lab.cells.find(({ id }) => id === stored.id);
    if (cell?.isEdited) stored.source = cell.code;
    isBelowEdit ||= cell?.isEdited;
    if (isBelowEdit && (cell || !stored.metadata.jupyter?.source_hidden)) {
      stored.outputs = cell?.outputs?.map(toNotebookOutput) ?? [];
    }
  }
}

/** Make the page's download button work, if it has one. `site` is the book's address. */
export function enableDownload(lab, site) {
  const bar = document.querySelector(".tg-download");
  if (!bar) return;
  const { file, site: placeholder } = bar.dataset;
  const name = file.split("/").at(-1);
  const note = bar.querySelector("[role=status]");
  const isFirstClick = firstClickTest();
  bar.querySelector("button").onclick = async (event) => {
    if (!isFirstClick(event)) return;
    note.textContent = `Fetching ${name}…`;
    try {
      const read = async (response) => JSON.parse((await response.text()).replaceAll(placeholder, escapeAddress(site)));
      const notebook = await fetchFile(site + file, read);
      takeEdits(notebook, lab);
      saveText(name, `${JSON.stringify(notebook, null, 1)}\n`);
      note.textContent = `Look for ${name} among your downloads. Open it in Jupyter, and run its first cell.`;
    } catch (seen) {
      const reminder = seen.status ? "" : " Notebooks are not saved with the book, so they need a signal.";
      note.textContent = describeFailure(seen) + reminder;
    }
  };
}
