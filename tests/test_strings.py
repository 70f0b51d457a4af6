"""Every message of the code is in exactly one Arabic catalogue, and nothing else is."""

import re
from collections import Counter

import pytest
from babel.messages.extract import extract_from_dir

from tpath_browser.build.pages.strings import build_language, read_catalogues
from tpath_browser.build.paths import PACKAGE

KEYWORDS = {"say": None, "translatable": None, "Activation": (2,), "count": (1, 2)}
MESSAGES = [m for catalogue in read_catalogues("ar").values() for m in catalogue if m.id]


def forms(text):
    return text if isinstance(text, tuple | list) else (text,)


def names(text):
    return set(re.findall(r"{(\w+)", text))


def test_the_catalogues_hold_the_codes_messages_and_no_others():
    used = {found[2] for found in extract_from_dir(PACKAGE, keywords=KEYWORDS) if found[2]}
    assert used == {message.id for message in MESSAGES}


def test_no_message_is_translated_twice():
    counts = Counter(forms(message.id)[0] for message in MESSAGES)
    assert [message for message, count in counts.items() if count > 1] == []


def test_every_translation_is_whole():
    for message in MESSAGES:
        english, arabic = forms(message.id), forms(message.string)
        assert len(arabic) == (6 if message.pluralizable else 1), english
        assert all(arabic), english
        assert not message.fuzzy
        assert names(arabic[-1]) == names(english[-1]), english
        assert all(names(form) <= names(english[-1]) | {"n"} for form in arabic), english


@pytest.mark.parametrize(
    ("n", "said"), [(1, "رمز واحد"), (2, "رمزان"), (6, "6 رموز"), (33, "33 رمزاً"), (100, "100 رمز")]
)
def test_arabic_counts(n, said):
    assert build_language("ar").count("{n} token", "{n} tokens", n) == said
