from collections import defaultdict

import pytest

from companion.hearing.pronounce import dictionary_entries, pronunciations


@pytest.mark.slow
def test_looking_a_word_up_finds_what_reading_the_whole_dictionary_does():
    listed = defaultdict(list)
    for word, phones in dictionary_entries():
        listed[word].append(tuple(phones.split()))
    assert list(listed) == sorted(listed)
    words = [*list(listed)[::101], max(listed), "the", "with"]
    for word, ways in pronunciations(words).items():
        assert ways[: len(set(listed[word]))] == list(dict.fromkeys(listed[word]))
