"""companion practice: try a deck's words, and see what is heard."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, suppress

from companion.base.errors import DeviceMissing
from companion.base.messages import msg, plural
from companion.cli.first_run import set_up_whisper
from companion.decks.library import find_deck
from companion.hearing.microphones import AudioFile, Microphone
from companion.hearing.practice import Practice, Try
from companion.host.devices import is_sound_file
from companion.host.trial import HearingTrial
from companion.sound.audio import SPEECH_RATE, Samples

_SECONDS_TO_ANSWER = 8.0


def practice(args: Namespace) -> None:
    deck = find_deck(args.deck)
    set_up_whisper(terminal := args.terminal)
    trial = HearingTrial(
        deck, args.expect, args.engine, args.vosk_model, language=args.word.language
    )
    terminal.tell(msg("Hearing: {explanation}", explanation=trial.explanation), wrap=False)
    drill = Practice(deck, args.expect)
    source = AudioFile(args.mic) if is_sound_file(args.mic) else Microphone(args.mic)
    with closing(source), suppress(KeyboardInterrupt):
        terminal.tell(msg("Say each name when it appears. Ctrl-C ends early."))
        _run(args, drill, trial, _blocks(source))
    _report(args, drill)


def _blocks(source: AudioFile | Microphone) -> Iterator[Samples]:
    while (block := source.read()) is not None:
        yield block
    if isinstance(source, Microphone):
        raise DeviceMissing(
            msg("The microphone has stopped. Check its plug, or run: companion doctor")
        )


def _run(args: Namespace, drill: Practice, trial: HearingTrial, sound: Iterator[Samples]) -> None:
    attempts, waited = trial.every_block(sound, prompted=True), 0.0
    for name in drill.names():
        args.terminal.tell(msg("Say: {name}", name=name))
        for block, heard in attempts:
            waited += len(block) / SPEECH_RATE
            if heard or waited > _SECONDS_TO_ANSWER:
                _show(args, drill.note(name, heard[0] if heard else None))
                waited = 0.0
                break
        else:
            return


def _show(args: Namespace, attempt: Try) -> None:
    if args.json:
        print(json.dumps({"event": "try", **vars(attempt)}), flush=True)
        return
    outcomes = {
        "right": msg('Heard "{heard}". Good.', heard=attempt.heard),
        "doubtful": msg('Heard "{heard}", but I would have to ask.', heard=attempt.heard),
        "wrong": msg('Heard "{heard}", which is something else.', heard=attempt.heard),
        "missed": msg("I did not catch that."),
    }
    args.terminal.show(outcomes[attempt.outcome], lead="  ")


def _report(args: Namespace, drill: Practice) -> None:
    advice = drill.advice()
    if args.json:
        record = {"event": "advice", "tried": drill.tried, "names": advice}
        print(json.dumps(record, default=args.word))
        return
    well = drill.tried - len(advice)
    print()
    args.terminal.show(
        plural(
            "{well} of {count} name heard well.",
            "{well} of {count} names heard well.",
            drill.tried,
            well=well,
        )
    )
    for text in advice.values():
        args.terminal.show(text, indent=2)
    if advice:
        args.terminal.show(msg("docs/decks.md says how to give a category or card another name."))
