"""The checks as a short exchange with the players. It is fed time, and never blocks the loop."""

from collections.abc import Callable, Generator

from companion.base.messages import Words, msg, sentences
from companion.doctor.devices import advice_on_aim, findings_in
from companion.doctor.finding import Finding
from companion.doctor.machine import machine_findings
from companion.host.host import Host

_LISTEN_SECONDS, _LATEST_ECHO_SECONDS = 3.0, 1.2
_AIM_SECONDS, _AIM_EVERY_SECONDS = 40.0, 2.5

_Script = Generator[None, float, None]  # is sent the seconds that have passed


class Checkup:
    def __init__(self, host: Host, say: Callable[[Words], None], *, aloud: bool) -> None:
        """Begins the checks. With `aloud`, it speaks the findings, and then helps with aiming."""
        self._rig, self._say, self._aloud = host.rig, say, aloud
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
        rig, hears = self._rig, self._rig.works("microphone")
        self._say(msg("Checking."))
        yield from self._wait(0.3)
        heard_itself = None
        if hears:
            from companion.host.sound_test import play_test_sound

            if was_heard := play_test_sound(rig):
                yield from self._wait(_LATEST_ECHO_SECONDS)
                heard_itself = was_heard()
            self._say(msg("Say a few words to me now."))
            yield from self._wait(0.3)
        if rig.microphone:
            rig.microphone.loudest = 0.0
        yield from self._wait(_LISTEN_SECONDS if hears else 0.5)
        self.findings = [*findings_in(rig.status, heard_itself), *machine_findings()]
        if self._aloud:
            faults = [finding.spoken for finding in self.findings if not finding.ok]
            self._say(
                sentences(*faults) or msg("My devices, libraries and models are all in order.")
            )
            if rig.works("camera"):
                yield from self._aim()

    def _aim(self) -> _Script:
        from companion.sight.aiming import GOOD

        self._say(msg("Now the camera. Hold a card where you will play."))
        said: Words = ""
        for _ in range(round(_AIM_SECONDS / _AIM_EVERY_SECONDS)):
            yield from self._wait(_AIM_EVERY_SECONDS)
            if (advice := advice_on_aim(self._rig.status)) and advice != said:
                self._say(said := advice)
            if advice == GOOD:
                return

    def _wait(self, seconds: float) -> _Script:
        """Waits, counting from when the referee falls silent."""
        while seconds > 0:
            passed = yield
            seconds -= 0 if self._rig.status.speaking else passed
