"""Bring each language's catalogue up to date with the English, and list what is left to translate."""

from argparse import ArgumentParser, Namespace

from tiengow.translations.editions import TRANSLATIONS


def add_arguments(parser: ArgumentParser) -> None:
    """It has none."""


def run(args: Namespace) -> int:
    from tiengow import translations
    from tiengow.site.publish import build, catalogues

    wanted, left = catalogues.english(build.sources()), 0
    for tag in TRANSLATIONS:
        faults = list(catalogues.faults(catalogues.update(tag, wanted), wanted))
        print(*faults, f"{translations.path(tag)}: {len(wanted)} messages, {len(faults)} to mend.", sep="\n")
        left += len(faults)
    return 1 if left else 0
