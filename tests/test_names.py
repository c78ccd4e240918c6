import re
from collections import defaultdict

from tests.helpers import ROOT


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path in ROOT.glob("companion/**/*.py"):
        for name in re.findall(r"^class ([A-Z]\w*)", path.read_text("utf-8"), re.MULTILINE):
            homes[name].append(str(path.relative_to(ROOT)))
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
