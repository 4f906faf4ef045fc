"""Make class handouts: tiles, rule cards, score and tally sheets, worksheets, exit tickets and keys.

Each is an HTML file, and a PDF too if Chromium, Chrome or Edge is installed. The same code and edition always give
the same sheets, here and in the book, and typing the code into the projector shows the worksheet's deal.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tiengow.classroom.deal import CODE
from tiengow.core.errors import one_of
from tiengow.core.words import counted
from tiengow.site.publish import PublishError
from tiengow.site.publish.files import folder_path, writable_folder, write_whole


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--code", "--seed", default=CODE, help="a deal code: any word or number (default: %(default)s)")
    parser.add_argument("--versions", type=int, default=2, metavar="N", help="of each sheet, up to 26 (default: 2)")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4")
    parser.add_argument(
        "--edition", type=int, metavar="N", help="1 for sheets with no edition at their foot (default: the newest)"
    )
    parser.add_argument(
        "--out", type=folder_path, default=Path("tiengow-handouts"), metavar="FOLDER", help="default: %(default)s"
    )
    parser.add_argument("--only", nargs="+", metavar="NAME", help="just these, such as: tiles lesson-2-key")
    parser.add_argument("--no-pdf", action="store_true", help="make HTML alone")
    parser.add_argument("--overwrite", action="store_true", help="replace files that are already there")


def run(args: Namespace) -> int:
    """Write the handouts as HTML, and as PDF if a browser is found. Return the exit status."""
    from tiengow.classroom.handouts import EDITION, NAMES, PrintRun, document
    from tiengow.site.publish import pdf

    names = [one_of("A handout", name, NAMES) for name in args.only or NAMES]
    edition = EDITION if args.edition is None else args.edition
    print_run = PrintRun(args.code, args.versions, args.paper, edition).checked()
    documents = {name: document(name, print_run) for name in names}
    folder = args.out.absolute()
    chromium = None if args.no_pdf else pdf.find_chromium()
    # An old PDF counts even when none will be made: it would not match the new sheet beside it.
    paths = [folder / f"{name}.{suffix}" for name in documents for suffix in ("html", "pdf")]
    existing = list(filter(Path.exists, paths))
    if existing and not args.overwrite:
        raise PublishError(
            f"{folder} already has {counted(len(existing), 'handout file')}, such as {existing[0].name}. "
            "Nothing was changed. Choose another folder with --out, or add --overwrite."
        )
    writable_folder(folder)
    for name, html in documents.items():
        write_whole(folder / f"{name}.html", html.encode())
        (folder / f"{name}.pdf").unlink(missing_ok=True)
    print(f"Made {counted(len(documents), 'handout')} for deal code {print_run.code} in {folder}", flush=True)
    if args.edition is None:
        print(f"This is edition {EDITION}. For the keys to sheets with no edition at their foot, add --edition 1.")
    if chromium:
        for name, html in documents.items():
            write_whole(folder / f"{name}.pdf", pdf.to_pdf(html, chromium, folder))
            print(f"  {name}.pdf", flush=True)
    elif not args.no_pdf:
        print("There are no PDFs, since no Chromium was found. Open each HTML file in a browser and print it.")
    return 0
