"""Sets a face against a view that is in line with it, and measures the print that differs.

Light, blur and noise are worked out from the view itself, and allowed for. So is a thumb.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from companion.sight.faces import RIM
from companion.sight.frames import Array, halved

# Lengths are in pixels of the maps, which are half the size of a face.
_WINDOW, _REGION, _PATCH = (5, 5), (31, 31), (40, 40)
_INSIDE = (slice(RIM, -RIM),) * 2
_THINNEST_FINGER = 11
_LARGEST_FINGER, _LARGEST_GLINT = 0.25, 0.02  # of the card
_SMOOTHING = 0.9
# Energies are in grey levels squared.
_FAINTEST = 0.5
_MISFIT = 0.04, 0.12  # the share of the energy by which a true match may be out: least and most
_NOISE = 3.0  # times the misfit of the quietest parts
_WASHED_OUT = 236  # a grey level


@dataclass(frozen=True, eq=False)
class Comparison:
    """Maps of the card, less its rim."""

    differing: Array  # up to 1, where the two differ by more than the view's faults explain
    agreeing: Array  # where both have the same print
    covered: Array  # by a finger or a glint, it seems
    washed_out: float  # the share of the face's print that glare hides

    def against(self, covered: Array) -> float:
        """About how many pixels of print differ, outside this cover."""
        return float(self.differing[~covered].sum())

    def against_but_for_a_patch(self) -> float:
        """The same, if the worst patch is put down to a glint, a scratch or a faint thumb."""
        differing = self.differing * ~self.covered
        patches = cv2.boxFilter(
            differing, -1, _PATCH, normalize=False, borderType=cv2.BORDER_CONSTANT
        )
        return float(differing.sum() - patches.max())


def compare(face: Array, view: Array, coarseness: float = 1.0) -> Comparison:
    """Compares view and face. `coarseness` is the size of the camera's pixels, in the face's."""
    (sharp, tone), (seen, seen_tone) = _detail(face, coarseness), _detail(view, coarseness)
    expected = _as_blurred(sharp, seen)
    # Local energies: of the view, of what was expected, and of what they share.
    vv, ee, ve = (
        cv2.blur(halved(a * b), _WINDOW)[_INSIDE]
        for a, b in ((seen, seen), (expected, expected), (seen, expected))
    )
    trust = _likeness(vv, ee, ve) ** 2 / (ee + 10)
    gain = (cv2.blur(trust * ve, _REGION) + 0.02) / (cv2.blur(trust * ee, _REGION) + 0.02)
    # Colours turn to other greys in another light, and glare can wash print out altogether.
    washed = cv2.blur(seen_tone, _WINDOW) > _WASHED_OUT
    own = np.clip(ve / (ee + 0.01), 0.6 * gain * ~washed, 1.7 * gain)
    error = vv - 2 * own * ve + own * own * ee
    floor = _NOISE * _quantile(error, 0.25) + _FAINTEST
    energy = vv + own * own * ee
    strong = energy > _quantile(energy, 0.7)
    usual = _quantile(np.where(strong, error / (energy + 1), 1), 0.3 * 0.4)
    misfit = error / (np.clip(3 * usual, *_MISFIT).item() * energy + floor)
    if (blurred_rim := int(3 * (coarseness - 1))) > 0:
        cv2.rectangle(misfit, (0, 0, *misfit.shape[::-1]), 0, 2 * blurred_rim)
    printed, bold = ee > 2 * floor, vv > 0.15 * _quantile(vv, 0.85) + floor / _NOISE
    return Comparison(
        np.clip(misfit - 1, 0, 1),
        printed & (misfit < 1) & (vv > floor),
        _fingers(misfit > 1, bold, tone, seen_tone) | _glints(misfit > 1, tone, seen_tone),
        np.count_nonzero(printed & washed & (own < 0.5)) / (np.count_nonzero(printed) + 1),
    )


def _detail(grey: Array, coarseness: float) -> tuple[Array, Array]:
    """The print without its background; and a map of its tones."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (7, 7), _SMOOTHING * max(1, coarseness))
    return smooth - cv2.blur(smooth, (9, 9)), halved(smooth)[_INSIDE]


def _as_blurred(sharp: Array, seen: Array) -> Array:
    """The mixture of blurs and smears of the face that is most like the view, where they agree."""
    soft = cv2.GaussianBlur(sharp, (7, 7), 1.3)
    softer = cv2.GaussianBlur(soft, (11, 11), 2.0)
    blurs = np.array([sharp, soft, softer, cv2.Sobel(soft, -1, 2, 0), cv2.Sobel(soft, -1, 1, 1)])
    sample = (..., *(slice(3 * RIM, -3 * RIM, 3),) * 2)
    v, e, terms = seen[sample], soft[sample], blurs[sample].reshape(len(blurs), -1)
    trust = _likeness(*(cv2.blur(product, _WINDOW) for product in (v * v, e * e, v * e))) ** 3
    weighted = terms * trust.ravel()
    mixture = np.linalg.solve(weighted @ terms.T + np.eye(len(blurs)), weighted @ v.ravel())
    return np.tensordot(mixture.astype(np.float32), blurs, 1)


def _likeness(vv: Array, ee: Array, ve: Array) -> Array:
    return np.asarray(np.maximum(ve, 0) ** 2 / (vv * ee + 1))


def _quantile(energies: Array, share: float) -> float:
    sample = np.sort(energies[::3, ::3], axis=None)
    return float(sample[int(share * len(sample))])


def _fingers(odd: Array, bold: Array, tone: Array, seen_tone: Array) -> Array:
    """Where something thick and plain reaches in from an edge."""
    joined = cv2.morphologyEx(odd.view(np.uint8), cv2.MORPH_CLOSE, _disc(7))
    rows, columns = odd.shape
    covered = np.zeros_like(odd)
    for blot in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(blot)
        hull = cv2.convexHull(blot)
        at_edge = min(x, y, columns - x - width, rows - y - height) <= 3
        if (
            not at_edge
            or not _THINNEST_FINGER**2 < cv2.contourArea(hull) < _LARGEST_FINGER * odd.size
        ):
            continue
        shape = cv2.fillConvexPoly(np.zeros_like(joined), hull, 1)
        core = cv2.erode(shape, _disc(_THINNEST_FINGER)) > 0
        if np.count_nonzero(core & ~bold) <= 0.5 * np.count_nonzero(core):
            continue
        # Bold print within the shape is excused only as the outline of what is plainly skin.
        skin = shape & ~bold & (odd | _other_tone(shape, odd, tone, seen_tone))
        outlined = cv2.dilate(cv2.erode(skin, _disc(3)), _disc(21))
        covered |= (cv2.dilate(shape, _disc(5)) > 0) & ((outlined > 0) | ~bold)
    return covered


def _other_tone(shape: Array, odd: Array, tone: Array, seen_tone: Array) -> Array:
    """Where the view is lighter or darker than the card round this shape would have it."""
    around = (cv2.dilate(shape, np.ones((25, 25), np.uint8)) > shape) & ~odd
    return np.asarray(np.abs(_lighter(tone, seen_tone, around)) > 10) if around.any() else odd


def _glints(odd: Array, tone: Array, seen_tone: Array) -> Array:
    """Small, solid patches that are as bright as anything in view, and should not be."""
    lighter = _lighter(tone, seen_tone, (slice(None, None, 4),) * 2)
    bright = (lighter > 25) & (seen_tone > 0.7 * seen_tone.max())
    solid = cv2.erode(bright.view(np.uint8), _disc(5)) & odd
    if np.count_nonzero(solid) > _LARGEST_GLINT * solid.size:
        return np.zeros(bright.shape, bool)
    return np.asarray(cv2.dilate(solid, _disc(19)) if solid.any() else solid, bool)


def _lighter(tone: Array, seen_tone: Array, sample: Array | tuple[slice, ...]) -> Array:
    """By how much the view is lighter than the face, once the two are matched at the sample."""
    own, seen = tone[sample], seen_tone[sample]
    slope = (seen.std() + 3) / (own.std() + 3)
    return np.asarray(seen_tone - seen.mean() - slope * (tone - own.mean()))


@cache
def _disc(width: int) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
