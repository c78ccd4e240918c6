"""Spots of print that can be known again: quickly by ORB, or through slant and glare by SIFT."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Protocol

import cv2
import numpy as np

from companion.sight.faces import HEIGHT, Face
from companion.sight.frames import CELL, Array, halved

LEAST_SIDE = 90  # pixels: of a part of the frame that is worth searching
# Faces are described at sizes that span an octave, so a frame need only be halved again and again.
_HEIGHTS = (140, 166, 197, 234, 278, 330)
_CORNERS_A_SIZE = 0.5  # for each pixel of height
_PATCH, _RIM = 25, 14  # pixels
_SQUARE, _CORNERS_A_SQUARE = 24, 4  # so that bold clutter cannot take every corner
_FURTHEST = 62  # bits in which two descriptions of a corner may differ
_FULL_AREA, _LONGEST_SIDE = 3_000_000, 3000  # of what is searched, in pixels
_SIFT_SCALE, _TILE = 0.75, 96  # of a face; and the pixels over which contrast is evened out
_PIECE, _OVERLAP = 400, 48  # pixels
_SLANTS, _SLANTED_SCALE, _FORESHORTENING = 4, 0.5, 0.42


@dataclass(frozen=True)
class Keypoints:
    places: Array  # complex
    arrows: Array  # complex: which way each points, and how large its pixels are
    descriptions: Array

    @classmethod
    def joined(cls, parts: Sequence["Keypoints"]) -> "Keypoints":
        if not (parts := [part for part in parts if len(part.places)]):
            return _NONE
        return cls(
            np.concatenate([part.places for part in parts]),
            np.concatenate([part.arrows for part in parts]),
            np.concatenate([part.descriptions for part in parts]),
        )


_NONE = Keypoints(np.zeros(0), np.zeros(0), np.zeros(0))


class Describer(Protocol):
    @property
    def indexing(self) -> Mapping[str, int]:
        """FLANN's settings."""

    def of_face(self, face: Face) -> Keypoints: ...

    def of_frame(self, grey: Array, wanted: Array, effort: int) -> Keypoints:
        """Those in the wanted cells."""

    def matches(self, index: cv2.flann.Index, seen: Keypoints) -> tuple[Array, Array]:
        """The numbers of the keypoints seen and of those that they match, surest first."""


class Orb:
    """Its effort is in corners a megapixel."""

    @property
    def indexing(self) -> Mapping[str, int]:
        return {"algorithm": 6, "table_number": 8, "key_size": 18, "multi_probe_level": 0}

    def of_face(self, face: Face) -> Keypoints:
        parts = []
        for height in _HEIGHTS:
            scale = height / HEIGHT
            small = cv2.resize(face.grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            small = cv2.copyMakeBorder(small, 8, 8, 8, 8, cv2.BORDER_REPLICATE)
            small = cv2.GaussianBlur(small, (3, 3), 0.6)  # as soft as a camera shows it
            parts.append(_corners(small, None, int(_CORNERS_A_SIZE * height), 1 / scale, -8 - 8j))
        return Keypoints.joined(parts)

    def of_frame(self, grey: Array, wanted: Array, effort: int) -> Keypoints:
        parts, sides = [], np.array(grey.shape)
        for part, cells, origin in _parts(grey, wanted):
            # A small part is searched closely, and a whole frame more lightly.
            area = min(cv2.countNonZero(cells) * CELL**2, _FULL_AREA)
            most, scale = effort * (area / 1e6) ** 0.6, 1
            while min(part.shape) > 4 * _RIM and sides.min() / scale > 0.6 * _HEIGHTS[0]:
                if sides.max() / scale <= _LONGEST_SIDE:
                    mask = cv2.resize(cells, part.shape[::-1], interpolation=cv2.INTER_NEAREST)
                    parts.append(_corners(part, mask, int(0.55 * most) + 1, scale, origin / scale))
                    most /= 2
                part, scale = halved(part), 2 * scale
        return Keypoints.joined(parts)

    def matches(self, index: cv2.flann.Index, seen: Keypoints) -> tuple[Array, Array]:
        nearest, bits = (
            np.asarray(each, int).ravel() for each in index.knnSearch(seen.descriptions, 1)
        )
        close = np.flatnonzero((nearest >= 0) & (bits <= _FURTHEST))
        close = close[np.argsort(bits[close], kind="stable")]
        return close, nearest[close]


class RootSift:
    """Its effort is in pixels: more than that are shrunk to it."""

    @property
    def indexing(self) -> Mapping[str, int]:
        return {"algorithm": 1, "trees": 2}

    def of_face(self, face: Face) -> Keypoints:
        slanted = (_slanted_blobs(face, math.pi * n / _SLANTS) for n in range(_SLANTS))
        return Keypoints.joined([_blobs(face.grey, None, _SIFT_SCALE, 0j), *slanted])

    def of_frame(self, grey: Array, wanted: Array, effort: int) -> Keypoints:
        parts = list(_parts(grey, wanted))
        scale = math.sqrt(effort / max(effort, sum(part.size for part, _, _ in parts)))
        return Keypoints.joined([_blobs(part, cells, scale, at) for part, cells, at in parts])

    def matches(self, index: cv2.flann.Index, seen: Keypoints) -> tuple[Array, Array]:
        # What is one card's own has no second match that is nearly as good.
        nearest, squares = map(
            np.asarray, index.knnSearch(seen.descriptions, 2, params={"checks": 48})
        )
        order = np.argsort(squares[:, 0] / (squares[:, 1] + 1e-6), kind="stable")
        return order, nearest[order, 0]


def _parts(grey: Array, wanted: Array) -> Iterator[tuple[Array, Array, complex]]:
    """The pixels round each blot of wanted cells, with those cells and their top left corner."""
    near = cv2.dilate(wanted, np.ones((9, 9), np.uint8))  # a keypoint needs its surroundings
    for blot in cv2.findContours(near, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(blot)
        cells = wanted[y : y + height, x : x + width]
        if np.count_nonzero(cells) * CELL**2 >= LEAST_SIDE**2:
            part = grey[y * CELL : (y + height) * CELL, x * CELL : (x + width) * CELL]
            yield part, cells, complex(x, y) * CELL


def _slanted_blobs(face: Face, angle: float) -> Keypoints:
    """Those that show from a chair, with their places on the face itself."""
    way = np.array([math.cos(angle), math.sin(angle)])
    squash = _SLANTED_SCALE * (np.eye(2) - _FORESHORTENING * np.outer(way, way))
    size = np.abs(squash) @ face.size
    shift = (size - squash @ face.size) / 2
    soft = cv2.GaussianBlur(face.grey, (0, 0), 1)
    slanted = cv2.warpAffine(soft, np.column_stack([squash, shift]), size.astype(int).tolist())
    found = _blobs(slanted, None, 1, 0j)
    points = np.column_stack([found.places.real, found.places.imag]) - shift
    places = points @ np.linalg.inv(squash) @ (1, 1j)
    return Keypoints(places, found.arrows / math.sqrt(np.linalg.det(squash)), found.descriptions)


def _blobs(grey: Array, cells: Array | None, scale: float, origin: complex) -> Keypoints:
    if min(grey.shape) * scale < _PATCH:
        return _NONE
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    size = small.shape[1], small.shape[0]
    even = cv2.createCLAHE(2, [math.ceil(side / _TILE) for side in size]).apply(small)
    mask = np.ones_like(even) if cells is None else cells
    mask = cv2.resize(mask, size, interpolation=cv2.INTER_NEAREST)
    return Keypoints.joined(
        [
            _in_a_piece(even[rows, columns], own, scale, origin + corner / scale)
            for rows, columns, own, corner in _pieces(mask)
        ]
    )


def _pieces(mask: Array) -> Iterator[tuple[slice, slice, Array, complex]]:
    """Each with its share of the mask, and its corner. SIFT takes 230 bytes for a pixel."""
    cuts = (np.linspace(0, side, math.ceil(side / _PIECE) + 1, dtype=int) for side in mask.shape)
    for (top, bottom), (left, right) in product(*map(pairwise, cuts)):
        y, x = max(0, top - _OVERLAP), max(0, left - _OVERLAP)
        rows, columns = slice(y, bottom + _OVERLAP), slice(x, right + _OVERLAP)
        own = np.zeros_like(mask[rows, columns])
        own[top - y : bottom - y, left - x : right - x] = mask[top:bottom, left:right]
        if own.any():
            yield rows, columns, own, complex(x, y)


def _in_a_piece(grey: Array, mask: Array, scale: float, origin: complex) -> Keypoints:
    found, descriptions = cv2.SIFT.create().detectAndCompute(grey, mask)
    if not found:
        return _NONE
    places = np.asarray(cv2.KeyPoint.convert(found)) @ (1, 1j)
    arrows = np.array([blob.size * np.exp(1j * math.radians(blob.angle)) for blob in found])
    roots = np.sqrt(descriptions / (descriptions.sum(axis=1, keepdims=True) + 1))
    return Keypoints(places / scale + origin, arrows / scale, roots)


def _corners(
    grey: Array, mask: Array | None, most: int, scale: float, origin: complex
) -> Keypoints:
    orb = cv2.ORB.create(5 * most, 1.2, 1, _RIM, 0, 2, cv2.ORB_FAST_SCORE, _PATCH, 9)
    if not (found := orb.detect(grey, mask)):
        return _NONE
    points = np.asarray(cv2.KeyPoint.convert(found))
    strengths = np.array([corner.response for corner in found])
    squares = (points // _SQUARE) @ (1, 4096)
    order = np.lexsort((-strengths, squares))
    ranks = np.arange(len(order)) - np.searchsorted(squares[order], squares[order])
    worth = np.where(ranks < _CORNERS_A_SQUARE, strengths[order] / (1 + ranks), 0)
    chosen = order[np.argsort(-worth, kind="stable")[: min(most, np.count_nonzero(worth))]]
    found, descriptions = orb.compute(grey, [found[index] for index in chosen])
    places = np.asarray(cv2.KeyPoint.convert(found)) @ (1, 1j)
    arrows = scale * np.exp(1j * np.radians([corner.angle for corner in found]))
    return Keypoints((places + origin + 0.5 + 0.5j) * scale - 0.5 - 0.5j, arrows, descriptions)
