"""The evidence that a view is of a face: maps of where they agree, in print and in colour.

Nothing is decided here. After any change to a map, the judge must be fitted again.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.sight.faces import Face
from companion.sight.fitting import Fit, laid_over
from companion.sight.frames import Array, halved

GRID = 32, 48  # the cells of a map, across and down
UNEXPLAINED = 12  # the number of the map of print that the face does not account for
_OPPONENTS = np.array([(1, 1, 1), (0, -1.5, 1.5), (-1.5, 0.75, 0.75)], np.float32) / 3


@dataclass(frozen=True, eq=False)
class Fellow:
    """Another card of the pack, laid over a face. It shows which print is not the face's own."""

    detail: Array
    in_common: Array  # two maps: of fine print, and of middling

    @classmethod
    def of(cls, face: Face, other: Face) -> "Fellow":
        other = fit.flat if (fit := laid_over(face, other)) else other
        fine = _energies(*_equally_sharp(_detail(face.grey), detail := _detail(other.grey)))
        middling = _energies(_detail(halved(face.grey)), _detail(halved(other.grey)))
        return cls(detail.astype(np.float16), np.array([_agreement(fine), _agreement(middling)]))


def evidence(fit: Fit, fellows: Sequence[Fellow]) -> Array:
    """A stack of maps, each from about -1 to 1. The fellow most like the face comes first."""
    face, view = fit.face, fit.flat
    fine = _energies(*_equally_sharp(_detail(face.grey), detail := _detail(view.grey)))
    middling = _energies(_detail(halved(face.grey)), _detail(halved(view.grey)))
    own, seen = _colours(face), _colours(view)
    (own_tone, *own_hues), (seen_tone, *seen_hues) = (
        cv2.split(_detail(each)) for each in (own, seen)
    )
    hues = np.sum(list(map(_energies, own_hues, seen_hues)), axis=0)
    bands = fine, middling, _energies(own_tone, seen_tone), hues
    return np.array(
        [
            *(each for band in bands for each in (_agreement(band), *_level(band[:2]))),
            _level(_unexplained(fine)),
            *_colour_maps(_cells(own), _cells(seen), _agreement(middling)),
            *_pack_maps(fellows, detail),
            _in_frame(fit),
            np.full(GRID[::-1], np.log(fit.coarseness)),
        ],
        np.float32,
    )


def _pack_maps(fellows: Sequence[Fellow], seen: Array) -> Array:
    """How far the face's print is on other cards too, and how well the nearest suits the view."""
    if not fellows:
        return np.full((5, *GRID[::-1]), -0.5)
    in_common = np.array([fellow.in_common for fellow in fellows])
    rival = _energies(*_equally_sharp(fellows[0].detail.astype(np.float32), seen))
    usual = in_common.mean(axis=(0, 1))
    return np.array([*in_common.max(axis=0), usual, _agreement(rival), _level(_unexplained(rival))])


def _detail(picture: Array) -> Array:
    """The print without its background."""
    smooth = cv2.GaussianBlur(picture.astype(np.float32), (5, 5), 0.8)
    return smooth - cv2.blur(smooth, (7, 7))


def _colours(face: Face) -> Array:
    """At a quarter of the size: light against dark, red against green, yellow against blue."""
    small = halved(halved(face.picture))
    small = cv2.cvtColor(small, cv2.COLOR_GRAY2BGR) if small.ndim == 2 else small
    return cv2.transform(small.astype(np.float32), _OPPONENTS)


def _cells(values: Array) -> Array:
    while len(values) > GRID[1]:
        values = halved(values)
    return cv2.resize(values, GRID)


def _energies(own: Array, seen: Array) -> Array:
    """For each cell: the energy of the face's print, of the view's, and of what they share."""
    return np.array([_cells(own * own), _cells(seen * seen), _cells(own * seen)])


def _agreement(energies: Array) -> Array:
    own, seen, both = energies
    return np.asarray(both / np.sqrt((own + 0.3) * (seen + 0.3)))


def _level(energy: Array) -> Array:
    return np.asarray(np.log1p(2 * np.maximum(energy, 0)) / 3 - 1)


def _unexplained(energies: Array) -> Array:
    """The energy of the view less the face, at the contrast that the cells round each one have."""
    own, seen, both = energies
    trust = np.maximum(_agreement(energies), 0) ** 4 / (own + 10)
    gain = cv2.blur(trust * both, (7, 7)) / (cv2.blur(trust * own, (7, 7)) + 1e-4)
    return np.asarray(seen - 2 * gain * both + gain**2 * own)


def _equally_sharp(own: Array, seen: Array) -> tuple[Array, Array]:
    """The two, with the sharper blurred and smeared as the other is."""
    sample = (slice(12, -12, 3),) * 2
    softs = [cv2.GaussianBlur(each, (7, 7), 1.3) for each in (own, seen)]
    a, b = (soft[sample] for soft in softs)
    aa, bb, ab = (cv2.blur(product, (5, 5)) for product in (a * a, b * b, a * b))
    trust = (np.maximum(ab, 0) ** 2 / (aa * bb + 1)) ** 3  # only where they agree
    own_loss, seen_loss = (
        (trust * sharp[sample] ** 2).sum() / ((trust * soft**2).sum() + 1)
        for sharp, soft in ((own, a), (seen, b))
    )

    def blurred(sharp: Array, soft: Array, like: Array) -> Array:
        softer = cv2.GaussianBlur(soft, (11, 11), 2.0)
        smears = cv2.Sobel(soft, -1, 2, 0), cv2.Sobel(soft, -1, 1, 1)
        blurs = np.array([sharp, soft, softer, *smears])
        terms = blurs[:, *sample].reshape(len(blurs), -1)
        weighted = terms * trust.ravel()
        mix = np.linalg.solve(weighted @ terms.T + np.eye(len(blurs)), weighted @ like.ravel())
        return np.tensordot(mix.astype(np.float32), blurs, 1)

    if own_loss >= seen_loss:
        return blurred(own, softs[0], seen[sample]), seen
    return own, blurred(seen, softs[1], own[sample])


def _colour_maps(own: Array, seen: Array, agreement: Array) -> list[Array]:
    """The tones of both, and how far the view is from the face in the light that best suits it."""
    terms = np.dstack([own, np.full(agreement.shape, 100, np.float32)]).reshape(-1, 4)
    weighted = terms.T * (np.maximum(agreement.ravel(), 0) ** 4 + 0.002)
    doubt = 500 * np.eye(4)  # with little to go by, the light is taken to be the same
    light = np.linalg.solve(weighted @ terms + doubt, weighted @ seen.reshape(-1, 3) + doubt[:, :3])
    miss = seen - (terms @ light).reshape(seen.shape)
    return [
        own[..., 0] / 128 - 1,
        seen[..., 0] / 128 - 1,
        np.tanh(miss[..., 0] / 50),
        np.tanh(np.hypot(miss[..., 1], miss[..., 2]) / 20),
    ]


def _in_frame(fit: Fit) -> Array:
    cells = np.mgrid[: GRID[1], : GRID[0]][::-1].transpose(1, 2, 0) + 0.5
    places = cv2.perspectiveTransform(cells * fit.face.size / GRID, fit.pose)
    return np.asarray(((places >= 0) & (places < fit.frame_size)).all(axis=2))
