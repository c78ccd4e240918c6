"""The checks as a short exchange with the players. It is fed time, and never blocks the loop."""

from collections.abc import Callable, Generator

from companion.doctor.devices import aiming_advice, device_findings
from companion.doctor.finding import Finding
from companion.doctor.machine import machine_findings
from companion.host.rig import Rig

_LISTEN_SECONDS = 3.0
_AIM_SECONDS, _AIM_EVERY_SECONDS = 40.0, 2.5

_Script = Generator[None, float, None]  # is sent the seconds that have passed


class Checkup:
    def __init__(self, rig: Rig, say: Callable[[str], None], *, aloud: bool) -> None:
        """With `aloud`, the findings are spoken, and help with aiming follows."""
        self._rig, self._say, self._aloud = rig, say, aloud
        self.findings: list[Finding] = []
        self.done = False
        self._script = self._run()
        next(self._script)

    def tick(self, seconds: float) -> None:
        try:
            self._script.send(seconds)
        except StopIteration:
            self.done = True

    def _run(self) -> _Script:
        yield
        rig = self._rig
        self._say("Checking." + " Say a few words to me now." * rig.works("microphone"))
        yield from self._wait(0.3)
        if rig.ears:
            rig.ears.loudest = 0.0
        yield from self._wait(_LISTEN_SECONDS if rig.works("microphone") else 0.5)
        loudest = rig.ears.loudest if rig.ears else 0.0
        self.findings = [*device_findings(rig, loudest), *machine_findings()]
        if self._aloud:
            faults = [finding.spoken for finding in self.findings if not finding.ok]
            self._say(" ".join(faults) or "My devices, libraries and models are all in order.")
            if rig.works("camera"):
                yield from self._aim()

    def _aim(self) -> _Script:
        from companion.sight.aiming import GOOD

        self._say("Now the camera. Hold a card where you will play.")
        said = ""
        for _ in range(round(_AIM_SECONDS / _AIM_EVERY_SECONDS)):
            yield from self._wait(_AIM_EVERY_SECONDS)
            if (advice := aiming_advice(self._rig)) and advice != said:
                self._say(said := advice)
            if advice == GOOD:
                return

    def _wait(self, seconds: float) -> _Script:
        """Counted from when the referee falls silent."""
        while seconds > 0:
            passed = yield
            seconds -= 0 if self._rig.speaking else passed
