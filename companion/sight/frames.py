"""A frame stays compressed until somebody needs its pixels."""

import os
from dataclasses import dataclass

os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # failures are reported in our own words
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

import cv2
import numpy as np
from cv2.typing import MatLike

JPEG_START = b"\xff\xd8\xff"


@dataclass(frozen=True)
class Jpeg:
    data: bytes


Frame = MatLike | Jpeg


def in_grey(frame: Frame) -> MatLike | None:
    """None if the frame is damaged."""
    if isinstance(frame, Jpeg):
        return cv2.imdecode(np.frombuffer(frame.data, np.uint8), cv2.IMREAD_GRAYSCALE)
    return cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY) if frame.ndim == 3 else frame


def in_colour(frame: Frame) -> MatLike | None:
    """At half size if that saves work. None if the frame is damaged."""
    if isinstance(frame, Jpeg):
        return cv2.imdecode(np.frombuffer(frame.data, np.uint8), cv2.IMREAD_REDUCED_COLOR_2)
    return frame
