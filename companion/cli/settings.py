"""companion settings."""

from argparse import Namespace

from companion.base.errors import BadInput
from companion.base.text import listed
from companion.cli.output import tell
from companion.storage.settings import SETTINGS, load_settings, save_setting, settings_path


def settings(args: Namespace) -> None:
    if args.name:
        if args.value is None:
            raise BadInput(f"Give the value too, as in: companion settings {args.name} auto")
        save_setting(args.name, args.value)
    kept = load_settings()
    for fault in kept.faults:
        tell(fault)
    for name, setting in SETTINGS.items():
        choices = f": {listed(setting.choices, 'or')}" if setting.choices else ""
        print(f"{name:10} {kept.values[name]:10} {setting.about}{choices}")
    print(f"\nChange one with: companion settings NAME VALUE\nThey are kept in {settings_path()}")
