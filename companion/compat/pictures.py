"""Reading a picture as release 0.1.0 did: with OpenCV, and not turned upright."""

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.base.errors import BadInput


def read_picture(path: str) -> MatLike:
    try:
        data = np.fromfile(path, np.uint8)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    picture = cv2.imdecode(data, cv2.IMREAD_UNCHANGED) if len(data) else None
    if picture is None:
        raise BadInput(f"{path} is not a picture that can be read. Use JPEG or PNG.")
    if picture.dtype != np.uint8:
        picture = cv2.convertScaleAbs(picture, alpha=255 / max(float(picture.max()), 1e-6))
    if picture.ndim == 3 and picture.shape[2] == 4:  # what is transparent is white paper
        opacity = picture[..., 3:] / 255
        return np.asarray(picture[..., :3] * opacity + 255 * (1 - opacity), np.uint8)
    return picture
