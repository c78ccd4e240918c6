"""companion doctor."""

import json
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from companion.base.errors import BadInput, CompanionError
from companion.base.messages import msg
from companion.cli.hosting import devices_from
from companion.doctor.checkup import Checkup
from companion.doctor.finding import Finding
from companion.doctor.machine import library_findings, machine_findings
from companion.host.host import Host
from companion.storage.journal import Journal


def doctor(args: Namespace) -> int:
    try:
        findings = _with_devices(args)
    except BadInput:
        raise
    except CompanionError as error:
        in_use = Finding("devices", False, msg("The devices could not be checked."), error.words)
        findings = [in_use, *machine_findings()]
    for each in findings:
        if args.json:
            record = {"check": each.check, "ok": each.ok, "found": each.found, "cure": each.cure}
            print(json.dumps(record, default=args.word))
        else:
            mark = args.word(msg("ok") if each.ok else msg("FAIL"))
            args.terminal.show(each.found, lead=f"{mark:5} ", indent=6)
            if each.cure:
                args.terminal.show(each.cure, lead=" " * 6, indent=6)
    return 0 if all(finding.ok for finding in findings) else 1


def _with_devices(args: Namespace) -> list[Finding]:
    broken = {finding.check for finding in library_findings() if not finding.ok}
    devices = devices_from(args)
    devices = replace(
        devices,
        camera="none" if broken & {"OpenCV", "zxing-cpp"} else devices.camera,
        microphone="none" if broken & {"PocketSphinx", "libsndfile"} else devices.microphone,
        speaker="none" if "libsndfile" in broken else devices.speaker,
    )
    with closing(Journal(Path(":memory:"))) as journal, Host(journal, devices) as host:
        host.notices.append(args.terminal.tell)
        checkup = Checkup(host, host.say, aloud=args.speak)
        host.loop.tickers.append(checkup.tick)
        host.loop.after_each_step.append(lambda: host.loop.stop() if checkup.done else None)
        host.run()
        host.rig.finish_speaking()
    return checkup.findings
