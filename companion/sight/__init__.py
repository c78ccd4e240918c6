"""Cameras, QR reading, and whose card it is."""

import os

# OpenCV reads these as it loads.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # failures are reported in our own words
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")  # seconds to wait for a frame
