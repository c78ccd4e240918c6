"""Runs pyttsx3 in a process of its own, where a hang or crash cannot stop the game.

Reads one JSON request a line, [text, path], and answers with a line once the file is complete.
"""

import json
import os
import sys
import threading
import time

import pyttsx3


def main(words_a_minute: int) -> None:
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # pyttsx3 prints as it works
    engine = pyttsx3.init()
    engine.setProperty("rate", words_a_minute)
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    for line in sys.stdin:
        text, path = json.loads(line)
        finished.clear()
        if engine.driver_name != "espeak":
            # 2.99 leaves its queue running, so that the end of the loop would cancel the sentence.
            engine.proxy.setBusy(True)
        engine.save_to_file(text, path)
        engine.runAndWait()
        finished.wait(2)  # runAndWait can return before the file is written
        print("done", file=answers)
        time.sleep(0.02)  # its callback goes on for a moment, and would end the next sentence


if __name__ == "__main__":
    main(int(sys.argv[1]))
