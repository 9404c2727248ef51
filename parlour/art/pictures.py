"""Pictures as values, which are cheap to compare, and their drawing as PNG."""

from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from engine.cards import Card, Picture, Suit
from parlour.art.sprites import CARD_HEIGHT, CARD_WIDTH, FELT_LINE, blank, sprite, stamp

# Discord stretches a picture to the message's width, so a constant width keeps the cards at a constant size.
_WIDTH, _HEIGHT = 900, 288
_MARGIN = 26
_LIFT = 32
_GAP = 18
_OPEN_STEP = 116  # cards this far apart still show their artwork


@dataclass(frozen=True, slots=True)
class Hand:
    """A player's cards in reading order, with those at the positions in `raised` lifted and edged in gold."""

    cards: tuple[Card | Picture, ...]
    raised: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Discards:
    """The Mau Mau table. `under` is what was played before `top`, oldest first; its last two cards show."""

    top: Card
    under: tuple[Card, ...]
    suit: Suit
    penalty: int


Drawing = Hand | Discards


@lru_cache(maxsize=128)
def png(drawing: Drawing) -> bytes:
    """Draw a picture."""
    canvas = _hand(drawing) if isinstance(drawing, Hand) else _discards(drawing)
    file = BytesIO()
    # Only a hand of several rows needs slower packing to stay under 30 KB.
    canvas.save(file, "PNG", compress_level=3 if canvas.height == _HEIGHT else 5)
    return file.getvalue()


def _hand(hand: Hand) -> Image.Image:
    # A suited card can be read from its corner, and may overlap more than a picture.
    suited = all(isinstance(card, Card) for card in hand.cards)
    row_limit, row_step = (11, 128 + _LIFT) if suited else (7, CARD_HEIGHT + _LIFT + 12)
    rows = max(1, ceil(len(hand.cards) / row_limit))
    columns = ceil(len(hand.cards) / rows)
    step = min(CARD_WIDTH + _GAP, (_WIDTH - 2 * _MARGIN - CARD_WIDTH) // max(1, columns - 1))

    canvas = _felt(_HEIGHT + (rows - 1) * row_step).copy()
    for position, card in enumerate(hand.cards):
        row, column = divmod(position, columns)
        in_row = min(columns, len(hand.cards) - row * columns)
        x = (_WIDTH - (in_row - 1) * step) // 2 + column * step
        y = _MARGIN + _LIFT + CARD_HEIGHT // 2 + row * row_step
        raised = position in hand.raised
        covered = row < rows - 1 or (step < _OPEN_STEP and column < in_row - 1)
        _lay(canvas, _face(card, covered=covered), x, y - _LIFT * raised, edge="gold edge" if raised else "edge")
    return canvas


def _discards(discards: Discards) -> Image.Image:
    canvas = _felt(_HEIGHT).copy()
    middle = _HEIGHT // 2
    for depth in (-1, 0, 1):
        _lay(canvas, "back", 136 - 5 * depth, middle - 5 * depth)
    if discards.penalty:
        _penalty(canvas, discards.penalty, 131, middle - 5)

    pile = (*discards.under[-2:], discards.top)
    for place, card in enumerate(pile):
        offset = 2 * place - (len(pile) - 1)
        _lay(canvas, _face(card, covered=place < len(pile) - 1), 430 + 33 * offset, middle - 5 * offset)

    stamp(canvas, f"badge {discards.suit}", 746, middle)
    return canvas


def _penalty(canvas: Image.Image, cards: int, x: int, y: int) -> None:
    pieces = [f"penalty {character}" for character in f"(+{cards})"]
    widths = [sprite(piece).pixels.width for piece in pieces]
    left = x - sum(widths) // 2
    for piece, width in zip(pieces, widths, strict=True):
        stamp(canvas, piece, left + width // 2, y)
        left += width


def _lay(canvas: Image.Image, name: str, x: int, y: int, edge: str = "edge") -> None:
    stamp(canvas, edge, x, y)
    stamp(canvas, name, x, y)


def _face(card: Card | Picture, *, covered: bool) -> str:
    """Name a card's sprite. A covered suited card has only its corner, as slivers of artwork are clutter."""
    if isinstance(card, Picture):
        return card.name
    return f"bare {card}" if covered else str(card)


@cache
def _felt(height: int) -> Image.Image:
    canvas = blank(_WIDTH, height)
    ImageDraw.Draw(canvas).rounded_rectangle((9, 9, _WIDTH - 10, height - 10), 18, outline=FELT_LINE, width=3)
    return canvas
