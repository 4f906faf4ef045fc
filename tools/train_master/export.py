"""The player's weights as the file that the package reads."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from torch import Tensor, nn

from tiengow.bots.master.network import HEADER, MEMBER, SHIFT
from tools.train_master.networks import Player


def weights_file(player: Player) -> bytes:
    """Return a zip of every weight as a whole number, after a header that says what a unit of each head is worth."""
    layers = [layer.weight.detach().clone() for layer in player.body if isinstance(layer, nn.Linear)]
    heads = [player.points.weight.detach().clone(), player.odds.weight.detach().clone()]
    # A rectified unit can be scaled up if what reads it is scaled down. So each unit gets the whole range of a byte.
    for layer, readers in zip(layers, [layers[1:2], layers[2:], heads], strict=True):
        steps = layer.abs().amax(1) / 127
        layer /= steps[:, None]
        for reader in readers:
            reader *= steps
    units = []
    for head in heads:
        step = head.abs().max() / 2047
        head /= step
        units.append(float(step) * 2 ** (2 * SHIFT))
    packed = [_packed(layer, "i1") for layer in layers] + [_packed(head, "<i2") for head in heads]
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(ZipInfo(MEMBER), HEADER.pack(*units) + b"".join(packed), ZIP_DEFLATED)
    return file.getvalue()


def _packed(weights: Tensor, kind: str) -> bytes:
    return bytes(weights.T.round().numpy().astype(kind).tobytes())
