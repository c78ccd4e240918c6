"""Follows a learnt pack's cards by their pictures, working only where the view has changed."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.sight.album import Album, FaceSet
from companion.sight.busyness import KnownLook
from companion.sight.faces import Pose, corners_of, poses_within
from companion.sight.fitting import Fit, fitted
from companion.sight.frames import CELL, Array, Frame
from companion.sight.gallery import BestMatch, Gallery
from companion.sight.glances import Glance, GlancingRecogniser, Ration
from companion.sight.keypoints import LEAST_SIDE
from companion.sight.locating import Locator
from companion.sight.sightings import UNKNOWN, Sighting

_CODE_SHARE = 0.47  # the side of a printed card's code, over the root of the card's area
_CORNERS = 550, 900, 2500  # in a megapixel: at most looks, at a rescan, and at the first
_CLOSE_PIXELS = 250_000, 1_000_000  # of a close search: in play, and at the first look
_PUZZLING_SECONDS = 0.3  # print that is no known card after so long is searched closely
_CARD_SIZED = np.ones((LEAST_SIDE // CELL,) * 2, np.uint8)
_MISSES_IN_PLAY, _MISSES_AT_FIRST = 3, 12  # leads that come to nothing, in one search
_HALO = 7  # cells: a card that trembles changes what is round it
_ROUND_PRINT = np.ones((21, 21), np.uint8)  # cells: a card's picture may be smooth
_TRIES = 3  # looks at a doubtful card that has stopped moving, before it waits for a rescan
_STEADY = 0.2  # of its own size: a card that strays further is on the move
_STRANGE_SECONDS = 0.3, 0.6  # a card is unknown if it is a stranger after each of these
_LANDING_SECONDS, _SWEEP_SECONDS = 0.4, 6.0


@dataclass(eq=False)
class _Card:
    """One card in view, known or not."""

    finding: BestMatch
    sighting: Sighting
    thumbnail: Array  # of the frame in which it was last placed
    rest: complex  # where it has been, near enough,
    since: float  # since this time
    came: float
    tries: int = 0
    strange: int = 0  # how many of the checks for a stranger it has met
    was_known: bool = False

    @property
    def restless(self) -> bool:
        return not self.finding.known and self.tries < _TRIES

    @property
    def reported(self) -> bool:
        return self.finding.known or self.strange == len(_STRANGE_SECONDS)


class PictureReader:
    def __init__(self, album: Album, has_help: Callable[[], bool] = lambda: False) -> None:
        """While it `has_help`, another outlines what it does not know at once, so it looks less."""
        self._album, self._has_help = album, has_help
        self._faces = FaceSet({})  # as the album was at the last look
        self._cards: list[_Card] = []
        self._just_known: set[str] = set()
        self._unsearched: Array = np.zeros((0, 0), np.uint8)  # cells that are owed a search
        self._puzzling = self._unsearched  # and those that are owed a close one,
        self._puzzling_since = 0.0  # since this time
        self._last_look = self._last_sweep = 0.0
        self._look = KnownLook()
        self._effort = Ration(a_second=8, most=24)  # in leads that come to nothing
        self._close_effort = Ration(a_second=80_000, most=750_000)  # in pixels

    @property
    def _gallery(self) -> Gallery:
        return self._faces.gallery

    @property
    def sightings(self) -> list[Sighting]:
        return [card.sighting for card in self._cards if card.reported]

    def which_is(self, card: Array) -> str | None:
        """The payload of a straightened card, if it is known."""
        self._catch_up()
        height, width = card.shape[:2]
        found = self._at(card, np.array([(0, 0), (width, 0), (width, height), (0, height)]))
        return self._faces.payloads[found.card] if found else None

    @property
    def doubtful(self) -> list[Array]:
        """The corners of the cards in view that have the pack's print, but are not known."""
        return [card.finding.fit.corners for card in self._cards if not card.finding.known]

    def look_at(self, glance: Glance, corners: Array) -> bool:
        """Takes a last look at the card within the corners, and follows it if it is known."""
        self._catch_up()
        there = (c.finding for c in self._cards if _overlap(c.finding.fit.corners, corners))
        if any(each.is_stranger for each in there) or not (
            found := self._at(glance.colour, corners)
        ):
            return False
        self._admit(found, glance)
        return True

    def adopt(self, glance: Glance, corners: Array, payload: str) -> None:
        """Follows the card within the corners, which has just gone into the album as `payload`."""
        self._catch_up()
        face = self._gallery.faces[card := self._faces.payloads.index(payload)]
        fits = (fitted(face, glance.grey, pose) for pose in poses_within(corners, face.size))
        if fit := max(filter(None, fits), key=lambda each: each.likeness, default=None):
            self._admit(BestMatch(card, fit, 1.0, False, fit.likeness), glance)

    def _at(self, frame: Array, corners: Array) -> BestMatch | None:
        if not self._faces.payloads:
            return None
        votes, poses = (
            np.zeros(len(self._faces.payloads)),
            poses_within(corners, self._gallery.size),
        )
        findings = (self._gallery.identify(frame, pose, votes) for pose in poses)
        return next((each for each in findings if each and each.known), None)

    def _identify(self, glance: Glance, pose: Pose, votes: Array) -> BestMatch | None:
        return self._gallery.identify(glance.colour, pose, votes, quickly=self._has_help())

    def _catch_up(self) -> None:
        """Takes the album as it is now, in which the cards in view may have other numbers."""
        if (now := self._album.now) is not self._faces:
            was, self._faces = self._faces.payloads, now
            self._cards = [each for each in self._cards if was[each.finding.card] in now.faces]
            for card in self._cards:
                card.finding = replace(
                    card.finding, card=now.payloads.index(was[card.finding.card])
                )

    def in_photo(self, photo: Frame) -> list[Sighting]:
        """What a first look would know, whatever was seen before."""
        return GlancingRecogniser(self).look(photo, 0.0)

    @property
    def unsettled(self) -> bool:
        is_puzzled = self._puzzling.any() and not self._close_effort.used_up
        return bool(is_puzzled) or any(card.restless for card in self._cards)

    def read(self, glance: Glance) -> list[Sighting]:
        self._catch_up()
        if not self._faces.payloads:
            return []
        for ration in (self._effort, self._close_effort):
            ration.renew(abs(glance.t - self._last_look))
        self._last_look = glance.t
        changed = glance.changes.cells
        if glance.first or changed.shape != self._unsearched.shape:
            self._cards, self._unsearched = [], np.zeros_like(changed)
            self._puzzling = np.zeros_like(changed)
        earlier, self._cards = self._cards, []
        self._just_known = {card.sighting.payload for card in earlier if card.finding.known}
        for card in earlier:
            if self._follow(card, glance) and not self._overlaps(card.finding.fit.corners):
                self._cards.append(card)
        # What has changed is searched now, and once more at the next rescan, when it may be still.
        self._unsearched |= changed
        printed = self._look.fits(glance.busyness)
        wanted = changed & cv2.dilate(printed, _ROUND_PRINT)
        if glance.rescan:
            wanted, self._unsearched = self._unsearched, changed.copy()
            if glance.first or abs(glance.t - self._last_sweep) >= _SWEEP_SECONDS:
                wanted[:], self._last_sweep = 1, glance.t
        self._search_quickly(glance, wanted)
        if self._has_help():
            self._puzzling = np.zeros_like(changed)
        else:
            self._search_closely(glance, printed)
        for card in self._cards:
            if card.finding.known and card.sighting.payload not in self._just_known:
                self._look.note(glance.busyness, card.sighting)
        return self.sightings

    def _follow(self, card: _Card, glance: Glance) -> bool:
        """Looks again at a card, if there is cause. False if it has gone."""
        grey, known = glance.grey, card.finding.known
        if glance.changes.touch(card.sighting):
            card.tries, glance.lively = 0, True
        elif not (card.restless or (glance.rescan and (card.finding.hasty or not known))):
            return True
        pose = _carried(card.finding.fit, card.thumbnail, glance.thumbnail)
        finding = (
            self._gallery.follow(grey, pose, card.finding) if known and not glance.rescan else None
        )
        votes = np.zeros(len(self._faces.payloads))
        votes[card.finding.card] = known * len(card.finding.fit.found)
        if not (finding := finding or self._identify(glance, pose, votes)):
            return False
        glance.hurry |= not card.was_known and (
            finding.known or glance.t < card.came + _LANDING_SECONDS
        )
        card.finding, card.sighting = finding, self._sighting(finding, grey)
        card.thumbnail = glance.thumbnail
        card.was_known |= finding.known
        if abs(card.sighting.centre - card.rest) > _STEADY * card.sighting.size / _CODE_SHARE:
            card.rest, card.since = card.sighting.centre, glance.t
        if finding.known:
            card.strange, card.since = 0, glance.t
        else:
            self._doubt(card, glance)
        return True

    def _doubt(self, card: _Card, glance: Glance) -> None:
        if card.strange == len(_STRANGE_SECONDS):
            card.tries = _TRIES
        elif glance.t - card.since >= _STRANGE_SECONDS[card.strange]:
            if card.finding.is_stranger:
                card.strange += 1
            else:
                card.strange, card.since, card.tries = 0, glance.t, card.tries + 1

    def _search_quickly(self, glance: Glance, wanted: Array) -> None:
        # A doubtful card may be badly placed or lie under a new one, so it keeps its place briefly.
        taken = [
            _place_of(card.finding)
            for card in self._cards
            if card.reported or not (glance.rescan or card.was_known)
        ]
        effort = _CORNERS[glance.first + glance.rescan]
        self._search(self._faces.locator, effort, glance, _without(wanted, taken), taken)

    def _search_closely(self, glance: Glance, printed: Array) -> None:
        """Searches with stronger keypoints, once, the print that has come and is not explained."""
        if not self._puzzling.any():
            self._puzzling_since = glance.t
        taken = [_place_of(card.finding) for card in self._cards if card.reported]
        changed = self._puzzling | glance.changes.cells
        fresh = cv2.morphologyEx(changed & printed, cv2.MORPH_CLOSE, _CARD_SIZED)
        fresh = np.ones_like(fresh) if glance.first else fresh
        self._puzzling = cv2.morphologyEx(_without(fresh, taken), cv2.MORPH_OPEN, _CARD_SIZED)
        is_due = abs(glance.t - self._puzzling_since) >= _PUZZLING_SECONDS
        if glance.first or (is_due and not self._close_effort.used_up):
            wanted, self._puzzling = self._puzzling, np.zeros_like(fresh)
            effort = _CLOSE_PIXELS[glance.first]
            if not glance.first:
                self._close_effort.spent += min(2 * cv2.countNonZero(wanted) * CELL**2, effort)
            self._search(self._faces.close_locator, effort, glance, wanted, taken)

    def _search(
        self, locator: Locator, effort: int, glance: Glance, wanted: Array, taken: list[Array]
    ) -> None:
        misses = _MISSES_AT_FIRST if glance.first else _MISSES_IN_PLAY
        for lead in locator.leads(glance.grey, wanted, effort, taken):
            if self._overlaps(corners_of(lead.pose, self._gallery.size), known_only=True):
                finding = None
            else:
                finding = self._identify(glance, lead.pose, lead.votes)
            if finding:
                taken.append(_place_of(finding))
                if self._admit(finding, glance):
                    continue
            misses -= 1
            self._effort.spent += not self._effort.used_up
            if not misses or (self._effort.used_up and not glance.first):
                return

    def _admit(self, finding: BestMatch, glance: Glance) -> bool:
        # A known card takes the place of a doubtful one, which may be itself, badly placed.
        corners = finding.fit.corners
        if self._overlaps(corners, known_only=finding.known):
            return False
        self._cards = [c for c in self._cards if not _overlap(c.finding.fit.corners, corners)]
        sighting = self._sighting(finding, glance.grey)
        self._cards.append(
            _Card(
                finding,
                sighting,
                glance.thumbnail,
                sighting.centre,
                glance.t,
                glance.t,
                was_known=finding.known,
            )
        )
        glance.hurry |= not glance.quiet and sighting.payload not in self._just_known
        return True

    def _overlaps(self, corners: Array, known_only: bool = False) -> bool:
        cards = (card.finding for card in self._cards if card.finding.known or not known_only)
        return any(_overlap(finding.fit.corners, corners) for finding in cards)

    def _sighting(self, finding: BestMatch, grey: Array) -> Sighting:
        rows, columns = grey.shape
        corners = finding.fit.corners
        points = corners / min(rows, columns)
        return Sighting(
            self._faces.payloads[finding.card] if finding.known else UNKNOWN,
            complex(*points.mean(axis=0)),
            _CODE_SHARE * math.sqrt(cv2.contourArea(points)),
            tuple((x / columns, y / rows) for x, y in corners.tolist()),
        )


def _place_of(finding: BestMatch) -> Array:
    """Where no other card need be sought."""
    return finding.fit.corners if finding.is_stranger else finding.fit.uncovered


def _without(cells: Array, outlines: list[Array]) -> Array:
    for outline in outlines:
        points = np.rint(outline / CELL).astype(np.int32)
        cv2.fillConvexPoly(cells, points, 0)
        cv2.polylines(cells, [points], True, 0, _HALO)
    return cells


def _carried(fit: Fit, before: Array, now: Array) -> Pose:
    """The pose, shifted as far as the card has slid between two thumbnails."""
    middle = fit.corners.mean(axis=0)
    inner = (middle + 0.75 * (fit.corners - middle)) / CELL
    x, y, width, height = cv2.boundingRect(inner.clip(0).astype(np.float32))
    patch, reach = before[y : y + height, x : x + width], max(width, height) // 2
    if min(patch.shape) < 6:
        return fit.pose
    left, top = max(x - reach, 0), max(y - reach, 0)
    around = now[top : y + height + reach, left : x + width + reach]
    _, likeness, _, at = cv2.minMaxLoc(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED))
    shift = np.eye(3)
    if likeness > 0.6:
        shift[:2, 2] = CELL * (left + at[0] - x), CELL * (top + at[1] - y)
    return np.asarray(shift @ fit.pose)


def _overlap(one: Array, other: Array) -> bool:
    """Whether two outlines share so much that they cannot be two cards that can both be known."""
    smaller = min(cv2.contourArea(one), cv2.contourArea(other))
    return cv2.intersectConvexConvex(one, other)[0] > 0.7 * smaller
