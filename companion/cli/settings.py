"""companion settings."""

from argparse import Namespace

from companion.base.errors import BadInput
from companion.base.messages import listed, msg
from companion.storage.settings import SETTINGS, load_settings, save_setting, settings_path


def settings(args: Namespace) -> None:
    if args.name:
        if args.value is None:
            raise BadInput(
                msg("Give the value too, as in: companion settings {name} auto", name=args.name)
            )
        save_setting(args.name, args.value)
    kept = load_settings()
    for fault in kept.faults:
        args.terminal.tell(fault)
    for name, setting in SETTINGS.items():
        choices = f": {args.word(listed(setting.choices, 'or'))}" if setting.choices else ""
        print(f"{name:10} {kept.values[name]:10} {args.word(setting.about)}{choices}")
    print()
    args.terminal.show(msg("Change one with: companion settings NAME VALUE"))
    args.terminal.show(msg("They are kept in {path}", path=settings_path()))
