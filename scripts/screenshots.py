"""Remake docs/images by playing the demo in Chromium: `python -m scripts.screenshots`. Each run has other deals."""

import io
import re
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator

from tests.demo.visitor import Visitor, demo_address, visit

_IMAGES = Path(__file__).parent.parent / "docs" / "images"
_WIDTH, _HEIGHT, _SCALE = 660, 2000, 2
_EVENTS, _CARDS, _PLAYABLE = 3, 4, 2  # the least that makes a moment of Mau Mau worth showing


def main() -> None:
    _IMAGES.mkdir(exist_ok=True)
    with demo_address(TIME_SCALE="0.05") as address, visit(address, _WIDTH, _HEIGHT, _SCALE) as visitor:
        while not _mau_mau(visitor):
            pass
        visitor.command("/leave")

        _start(visitor, "/gofish computers:2")
        _play(visitor, moves=6)
        hand = _photograph(visitor, visitor.game)
        visitor.command("/leave")

        _start(visitor, "/matching computers:1 size:16 difficulty:hard")
        _play(visitor, moves=7)
        _save("go-fish-and-matching.png", hand, _photograph(visitor, visitor.game))


def _mau_mau(visitor: Visitor) -> bool:
    """Play until a good moment has been saved, or the game is over."""
    _start(visitor, "/maumau computers:2")
    while _wait_for_turn(visitor):
        cards = visitor.game.locator(".component-button").filter(has_text=re.compile(r"\w[♣♦♥♠]"))
        events = "\n".join(visitor.game.locator("blockquote").all_inner_texts()).splitlines()
        playable = cards.and_(visitor.game.locator(":enabled"))
        if len(events) >= _EVENTS and cards.count() >= _CARDS and playable.count() >= _PLAYABLE:
            _save("mau-mau.png", _photograph(visitor, visitor.messages.nth(-2)), _photograph(visitor, visitor.game))
            return True
        visitor.move()
    return False


def _start(visitor: Visitor, command: str) -> None:
    visitor.command(f"{command} timer:0")
    visitor.tap("Start")


def _play(visitor: Visitor, moves: int) -> None:
    for _ in range(moves):
        _wait_for_turn(visitor)
        visitor.move()
    _wait_for_turn(visitor)


def _wait_for_turn(visitor: Visitor) -> bool:
    """Wait until the visitor is to move, or tell that the game is over."""
    visitor.page.wait_for_timeout(300)
    visitor.game.filter(has_text=re.compile("▶ Player 1|🏆")).wait_for()
    return "🏆" not in visitor.game.inner_text()


def _photograph(visitor: Visitor, message: Locator) -> Image.Image:
    visitor.page.mouse.move(0, 0)
    visitor.page.evaluate("document.activeElement.blur()")
    visitor.wait_until_drawn()
    return Image.open(io.BytesIO(message.screenshot())).convert("RGB")


def _save(name: str, *messages: Image.Image) -> None:
    """Save messages side by side, in 256 colours to keep the file small."""
    margin = 12 * _SCALE
    size = sum(one.width for one in messages), max(one.height for one in messages) + 2 * margin
    sheet, left = Image.new("RGB", size, messages[0].getpixel((1, 1))), 0
    for message in messages:
        sheet.paste(message, (left, margin))
        left += message.width
    sheet.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(_IMAGES / name, optimize=True)
    print(_IMAGES / name, flush=True)


if __name__ == "__main__":
    main()
