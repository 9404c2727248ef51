"""Texts in a reader's language. A language is one `.po` file in `locales/`, and English is the source."""

import gettext
import io
from functools import cache
from importlib import resources

from babel import Locale
from babel.messages import mofile, pofile

SOURCE_LANGUAGE = "en"


def later(text: str) -> str:
    """Mark a text for translation where it is written, to be given to a `Voice` when its reader is known."""
    return text


class Voice:
    """Says whole sentences in one language. Values are filled in afterwards, so that a name stays text."""

    def __init__(self, language: str, translations: gettext.NullTranslations) -> None:
        self.language = language
        self._gettext = cache(translations.gettext)
        self._ngettext = translations.ngettext

    def __call__(self, text: str, /, **values: object) -> str:
        return self._gettext(text).format_map(values) if values else self._gettext(text)

    def plural(self, one: str, many: str, /, n: int, **values: object) -> str:
        return self._ngettext(one, many, n).format(n=n, **values)


@cache
def languages() -> tuple[str, ...]:
    files = (resources.files("parlour") / "locales").iterdir()
    return (SOURCE_LANGUAGE, *sorted(file.name.removesuffix(".po") for file in files if file.name.endswith(".po")))


def own_name(language: str) -> str:
    """Name a language as its speakers do."""
    return Locale.parse(language).get_display_name() or language


@cache
def voice(locale: str) -> Voice:
    """Find the voice for one of Discord's locales, such as `de` or `pt-BR`. Without one, it is English."""
    exact = locale.replace("-", "_")
    language = next((name for name in (exact, exact.partition("_")[0]) if name in languages()), SOURCE_LANGUAGE)
    if language == SOURCE_LANGUAGE:
        return Voice(language, gettext.NullTranslations())
    compiled = io.BytesIO()
    with (resources.files("parlour") / "locales" / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return Voice(language, gettext.GNUTranslations(compiled))
