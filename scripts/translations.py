"""Bring the `.po` files into line with the source, or start one: python -m scripts.translations [LANGUAGE]."""

import sys
from pathlib import Path

from babel.messages import Catalog, extract, pofile

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "parlour" / "locales"


def source_texts() -> Catalog:
    """Collect every text that is given to a `Voice` or marked with `later`."""
    template = Catalog()
    for package in ("cogs", "parlour"):
        keywords = {"say": (1,), "later": (1,), "plural": (1, 2)}
        for file, _, text, _, _ in extract.extract_from_dir(ROOT / package, keywords=keywords):
            template.add(text, locations=[(f"{package}/{file}", 0)])
    return template


def read(language: str) -> Catalog:
    with (LOCALES / f"{language}.po").open("rb") as file:
        return pofile.read_po(file, locale=language)


def _update(language: str) -> None:
    path = LOCALES / f"{language}.po"
    catalog = read(language) if path.exists() else Catalog(language, project="Parlour", header_comment="", fuzzy=False)
    catalog.update(source_texts(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=120, ignore_obsolete=True, include_lineno=False, sort_by_file=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or [path.stem for path in LOCALES.glob("*.po")]:
        _update(name)
