"""A whole print run of handouts."""

from tiengow.classroom.handouts import NAMES, PrintRun, document


def handouts(*args, **kwargs):
    """Each handout's HTML, by name. The arguments are those of `PrintRun`."""
    print_run = PrintRun(*args, **kwargs).checked()
    return {name: document(name, print_run) for name in NAMES}
