"""Opening a Pi's camera module and a Mac's camera, through stand-ins."""

import ctypes
import os
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion.base.errors import DeviceMissing
from companion.sight import cameras, live, webcams
from companion.sight.cameras import PluggedCamera, open_camera

MODULE_1 = """0 : ov5647 [2592x1944 10-bit GBRG] (/base/soc/i2c0mux/i2c@1/ov5647@36)
    Modes: 'SGBRG10_CSI2P' : 640x480 [58.92 fps - (16, 0)/2560x1920 crop]
                             1296x972 [43.25 fps - (0, 0)/2592x1944 crop]
                             1920x1080 [30.62 fps - (348, 434)/1928x1080 crop]
                             2592x1944 [15.63 fps - (0, 0)/2592x1944 crop]
"""
MODULE_2 = """0 : imx219 [3280x2464] (/base/soc/i2c0mux/i2c@1/imx219@10)
    Modes: 'SRGGB10_CSI2P' : 640x480 [206.65 fps - (1000, 752)/1280x960 crop]
                             1640x1232 [41.85 fps - (0, 0)/3280x2464 crop]
                             1920x1080 [47.57 fps - (680, 692)/1920x1080 crop]
                             3280x2464 [21.19 fps - (0, 0)/3280x2464 crop]
           'SRGGB8' : 640x480 [206.65 fps - (1000, 752)/1280x960 crop]
                      1640x1232 [83.70 fps - (0, 0)/3280x2464 crop]
"""
MODULE_3 = """0 : imx708 [4608x2592 10-bit RGGB] (/base/axi/pcie@1000120000/rp1/i2c@88000/imx708@1a)
    Modes: 'SRGGB10_CSI2P' : 1536x864 [120.13 fps - (768, 432)/3072x1728 crop]
                             2304x1296 [56.03 fps - (0, 0)/4608x2592 crop]
                             4608x2592 [14.35 fps - (0, 0)/4608x2592 crop]
"""
HIGH_QUALITY = """0 : imx477 [4056x3040] (/base/soc/i2c0mux/i2c@1/imx477@1a)
    Modes: 'SRGGB10_CSI2P' : 1332x990 [120.05 fps - (696, 528)/2664x1980 crop]
           'SRGGB12_CSI2P' : 2028x1080 [50.03 fps - (0, 440)/4056x2160 crop]
                             2028x1520 [40.01 fps - (0, 0)/4056x3040 crop]
                             4056x3040 [10.00 fps - (0, 0)/4056x3040 crop]
"""
RPICAM = """#!/bin/sh
cd "$(dirname "$0")"
if [ "$1" = --list-cameras ]; then cat listing; else echo "$@" >options; cat view.jpg; fi
"""


@pytest.mark.parametrize(
    ("listing", "wanted"),
    [
        (MODULE_1, "--mode 2592:1944:10 --width 1662 --height 1248"),
        (MODULE_2, "--mode 1640:1232:10 --width 1640 --height 1232"),
        (MODULE_3, "--mode 2304:1296:10 --width 1920 --height 1080"),
        (HIGH_QUALITY, "--mode 2028:1520:12 --width 1664 --height 1246"),
        (f"{MODULE_2}\n1{HIGH_QUALITY[1:]}", "--mode 1640:1232:10 --width 1640 --height 1232"),
        ("a listing of another kind", "15 --width 1920 --height 1080"),
    ],
    ids=["1", "2", "3", "high quality", "two cameras", "unknown"],
)
def test_a_camera_module_is_asked_for_its_whole_view(listing, wanted, tmp_path, monkeypatch):
    (tmp_path / "listing").write_text(f"Available cameras\n-----------------\n{listing}")
    cv2.imwrite(str(tmp_path / "view.jpg"), np.zeros((8, 8), np.uint8))
    (tmp_path / "rpicam-vid").write_text(RPICAM)
    (tmp_path / "rpicam-vid").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    open_camera("pi").close()
    assert wanted in (tmp_path / "options").read_text()


@pytest.fixture
def mac(monkeypatch):
    """As in OpenCV's cap_avfoundation_mac.mm. A grab fails if no frame comes in a second."""
    mac, c = SimpleNamespace(allowed=False, questions=0, slow_grabs=0), ctypes.CDLL(None)
    symbol = "__stderrp" if sys.platform == "darwin" else "stderr"

    class Capture:
        set = get = release = lambda *_: 0

        def __init__(self, device, _):
            self.isOpened = lambda opened=mac.allowed and device == 0: opened
            if not self.isOpened():
                os.write(2, b"Ours. ")
                c.fputs(b"OpenCV: not authorized", ctypes.c_void_p.in_dll(c, symbol))
                asks = os.environ.get("OPENCV_AVFOUNDATION_SKIP_AUTH") != "1"
                mac.questions += asks and threading.current_thread() is threading.main_thread()

        def grab(self):
            mac.slow_grabs -= 1
            return mac.slow_grabs < 0

        def retrieve(self):
            return True, np.zeros((4, 4, 3), np.uint8)

    for module in (cameras, live, webcams):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(webcams, "_C_STDERR", symbol)
    monkeypatch.setattr(cameras, "_RETRY_SECONDS", 0)
    monkeypatch.setenv("OPENCV_AVFOUNDATION_SKIP_AUTH", "")
    webcams.ask_macos_for_the_camera.cache_clear()
    return mac


def test_macos_is_asked_once_from_the_main_thread_and_a_later_yes_is_taken_up(mac, capfd):
    with closing(PluggedCamera("auto")) as camera:
        assert "If macOS asks, allow the camera" in str(camera.fault)
        assert (camera.read(), mac.questions) == (None, 1)
        mac.allowed = True
        assert camera.read() is not None
    assert set(capfd.readouterr().err.split()) == {"Ours."}


def test_a_camera_that_is_slow_to_wake_is_waited_for(mac):
    mac.allowed, mac.slow_grabs = True, 3
    with closing(open_camera("0")) as camera:
        assert camera.read() is not None
    assert not mac.questions


@pytest.mark.skipif(sys.platform != "linux", reason="it opens a file as a Linux video device")
def test_the_real_opencv_makes_no_complaint_of_a_camera_that_will_not_open(capfd):
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_WARNING)
    cv2.VideoCapture(os.devnull, cv2.CAP_V4L2)
    assert "WARN" in capfd.readouterr().err
    with pytest.raises(DeviceMissing):
        open_camera(os.devnull)
    assert not capfd.readouterr().err
