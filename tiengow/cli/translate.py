"""Bring each language's catalogue up to date with the English, and list what is left to translate.

Only a translation whose fields differ from its English is an error. English is shown for any that is missing or stale.
"""

from argparse import ArgumentParser, Namespace

from tiengow.site.publish import build
from tiengow.translations.editions import TRANSLATIONS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--check", action="store_true", help="write nothing, and fail unless all are complete")


def run(args: Namespace) -> int:
    from tiengow.site.publish import catalogues

    wanted = catalogues.english(build.sources())
    status = 0
    for tag in TRANSLATIONS:
        catalogue = catalogues.load(tag) if args.check else catalogues.update(tag, wanted)
        faults = catalogues.faults(catalogue, wanted)
        has_errors = catalogues.report(tag, faults)
        if has_errors or (args.check and faults):
            status = 1
    return status
