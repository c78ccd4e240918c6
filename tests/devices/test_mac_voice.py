"""pyttsx3's own macOS driver, over a stand-in for Apple's synthesiser and run loop."""

import sys
from contextlib import closing

from companion.voice.synthesisers import PYTTSX3_WORKER, Pyttsx3

MAC = """
import runpy, sys
import soundfile
from unittest.mock import MagicMock

due, stoppers = [], []

class Object:
    alloc = classmethod(lambda cls: cls.__new__(cls))
    init = lambda self: self

class Synthesiser(Object):
    initWithVoice_ = setRate_ = lambda self, _: self

    def setDelegate_(self, delegate):
        self.delegate = delegate

    def startSpeakingString_toURL_(self, text, path):  # it returns at once
        soundfile.write(path, [], 22050, format="AIFF")
        def finish():
            soundfile.write(path, [0.5] * 1000 * len(text), 22050, format="AIFF")
            self.delegate.speechSynthesizer_didFinishSpeaking_(self, True)
        due.append(finish)

    def stopSpeaking(self):
        due.clear()

class Stopper(Object):
    shouldRun = lambda self: not getattr(self, "shouldStop", False)
    addRunLoopStopper_toRunLoop_ = lambda stopper, _: stoppers.append(stopper)
    removeRunLoopStopperFromRunLoop_ = lambda _: stoppers.pop()

def turn(*_):
    return bool(due) and (due.pop(0)() or True)

cocoa = MagicMock(NSObject=Object, NSSpeechSynthesizer=Synthesiser, super=super)
cocoa.python_method = cocoa.NSURL.fileURLWithPath_ = lambda same: same
cocoa.NSRunLoop.currentRunLoop().runMode_beforeDate_ = turn
# The timer fires at once, long before a sentence is finished.
cocoa.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_ = (
    lambda _, driver, *rest: due.insert(0, lambda: driver.onPumpFirst_(None))
)
cocoa.PyObjCAppHelperRunLoopStopper = Stopper
cocoa.AppHelper.stopEventLoop = lambda: stoppers and stoppers[-1].stop()
for name in ("objc", "AppKit", "Foundation", "PyObjCTools", "PyObjCTools.AppHelper"):
    sys.modules[name] = cocoa
import pyttsx3
sys.platform = "darwin"
"""
WORKER = f"runpy.run_path({PYTTSX3_WORKER[-1]!r}, run_name='__main__')"
UNMENDED = """
import json
engine = pyttsx3.init()
for line in sys.stdin:
    engine.save_to_file(*json.loads(line))
    engine.runAndWait()
    print(flush=True)
"""
SENTENCES = ["Asha wins.", "Ben, your call.", "Time."]


def lengths(program, sentences):
    with closing(Pyttsx3((sys.executable, "-c", MAC + program), patience=60)) as voice:
        return [len(voice.synthesise(text).samples) // 1000 for text in sentences]


def test_every_sentence_is_spoken_where_plain_use_gives_only_the_first():
    assert lengths(UNMENDED, SENTENCES[:2]) == [len(SENTENCES[0]), 0]
    assert lengths(WORKER, SENTENCES) == list(map(len, SENTENCES))
