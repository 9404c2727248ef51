"""Every language has every text. That each one's screens fit Discord's limits is in `screens/test_limits.py`."""

import re
from collections import Counter

import pytest

from parlour.language import SOURCE_LANGUAGE, languages, voice
from scripts import translations

translated = pytest.mark.parametrize("language", [name for name in languages() if name != SOURCE_LANGUAGE])


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def machinery(text):
    """Count what a translation must keep: placeholders, commands and bold marks."""
    return Counter(re.findall(r"\{[^}]*\}|[{}]|`/\w+`|\*\*|^### ", text))


@translated
def test_a_language_has_exactly_the_texts_of_the_source(language):
    catalog = translations.read(language)
    complete = {
        forms(message.id) for message in catalog if message.id and all(forms(message.string)) and not message.fuzzy
    }

    assert complete == {forms(message.id) for message in translations.source_texts() if message.id}


@translated
def test_a_translation_keeps_its_placeholders_and_has_every_plural_form(language):
    catalog = translations.read(language)

    for message in (message for message in catalog if message.id):
        assert len(forms(message.string)) == (catalog.num_plurals if message.pluralizable else 1)
        for text in forms(message.string):
            assert machinery(text) == machinery(forms(message.id)[0]), text


def test_a_locale_falls_back_to_its_language_and_then_to_english():
    assert [voice(locale)("Queen") for locale in ("de", "de-AT", "en-GB", "tlh")] == ["Dame", "Dame", "Queen", "Queen"]
    assert [voice("de").plural("{n} card", "{n} cards", n) for n in (1, 2)] == ["1 Karte", "2 Karten"]


def test_a_value_is_never_read_as_a_placeholder():
    assert voice("en")("{name} is back.", name="{name.__class__}") == "{name.__class__} is back."
