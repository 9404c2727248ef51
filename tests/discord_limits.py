"""The limits that Discord documents for a message."""

import re

ROW, BUTTON, MENU, SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER = 1, 2, 3, 9, 10, 11, 12, 13, 14, 17
MENUS = {MENU, 5, 6, 7, 8}  # of strings, users, roles, both, channels
COMPONENTS_V2 = 1 << 15
_LINK_STYLE = 5
_BLOCKS = {ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR}
_NOT_EMOJI = re.compile("[\0-\x7f]*|.*[\U0001f0a0-\U0001f0ce\U0001f0d0-\U0001f0ff].*")  # plain text, or a card's face


def components(node):
    """List every component under a message or a component, in reading order."""
    found = []
    for child in node.get("components") or ():
        found.append(child)
        if "components" in child:
            found += components(child)
    if "accessory" in node:
        found.append(node["accessory"])
    return found


def message_faults(message):
    """List what Discord would refuse in a message. One with no `flags` is taken to be Components V2."""
    parts = components(message)
    faults = [*_layout_faults(message, parts), *_id_faults(parts), *_file_faults(message, parts)]
    for part in parts:
        faults += _SHAPES.get(part["type"], lambda _: ())(part)
    return faults


def _outside(what, size, least, most):
    if not least <= size <= most:
        yield f"{what}: {size}, not {least} to {most}"


def _kinds(node):
    return [child["type"] for child in node.get("components") or ()]


def _layout_faults(message, parts):
    if message.get("flags", COMPONENTS_V2) & COMPONENTS_V2:
        yield from _outside("components", len(parts), 1, 40)
        yield from _outside("characters of text", sum(len(part.get("content", "")) for part in parts), 0, 4000)
        if message.get("content") or message.get("embeds"):
            yield "content or embeds beside Components V2"
        if not set(_kinds(message)) <= {*_BLOCKS, CONTAINER}:
            yield "a control or thumbnail at the top level"
    else:
        yield from _outside("characters of content", len(message.get("content") or ""), 0, 2000)
        yield from _outside("rows", len(_kinds(message)), 0, 5)
        if set(_kinds(message)) - {ROW}:
            yield "a layout without the Components V2 flag"


def _id_faults(parts):
    for key in ("custom_id", "id"):
        ids = [part[key] for part in parts if part.get(key)]
        yield from (f"repeated {key}: {one}" for one in set(ids) if ids.count(one) > 1)
    for part in parts:
        yield from _outside("numeric id", part.get("id") or 0, 0, 2**31 - 1)
        if part["type"] in MENUS or (part["type"] == BUTTON and part.get("style") != _LINK_STYLE):
            yield from _outside("characters in a custom_id", len(part.get("custom_id") or ""), 1, 100)


def _file_faults(message, parts):
    attached = {f"attachment://{file.get('filename')}" for file in message.get("attachments") or ()}
    yield from _outside("files", len(attached), 0, 10)
    for holder in [holder for part in parts for holder in part.get("items", [part])]:
        url = (holder.get("media") or holder.get("file") or {}).get("url", "")
        if url.startswith("attachment://") and url not in attached:
            yield f"named but not attached: {url}"
        if "media" in holder:
            yield from _outside("characters of alt text", len(holder.get("description") or ""), 0, 1024)


def _row_faults(row):
    kinds = _kinds(row)
    if set(kinds) <= {BUTTON}:
        yield from _outside("buttons in a row", len(kinds), 1, 5)
    elif len(kinds) > 1 or kinds[0] not in MENUS:
        yield "a row holds neither buttons nor one menu"


def _emoji_faults(holder):
    emoji = holder.get("emoji")
    if emoji and not emoji.get("id") and _NOT_EMOJI.fullmatch(emoji.get("name") or ""):
        yield f"not an emoji: {emoji.get('name')}"


def _button_faults(button):
    yield from _outside("characters in a label", len(button.get("label") or ""), 0 if button.get("emoji") else 1, 80)
    yield from _emoji_faults(button)


def _menu_faults(menu):
    yield from _outside("characters in a placeholder", len(menu.get("placeholder") or ""), 0, 150)
    if menu["type"] != MENU:
        return
    options = menu.get("options") or ()
    yield from _outside("options in a menu", len(options), 1, 25)
    if options and menu.get("max_values", 1) > len(options):
        yield "a menu takes more values than it has options"
    if len({option["value"] for option in options}) < len(options):
        yield "two options share a value"
    for option in options:
        for key, least in (("label", 1), ("value", 1), ("description", 0)):
            yield from _outside(f"characters in an option's {key}", len(option.get(key) or ""), least, 100)
        yield from _emoji_faults(option)


def _section_faults(section):
    yield from _outside("texts in a section", len(_kinds(section)), 1, 3)
    if set(_kinds(section)) - {TEXT} or section.get("accessory", {}).get("type") not in (BUTTON, THUMBNAIL):
        yield "a section is not texts beside a button or thumbnail"


def _container_faults(container):
    if not _kinds(container) or set(_kinds(container)) - _BLOCKS:
        yield "a container is empty, or holds a container or a bare control"


_SHAPES = {
    ROW: _row_faults,
    BUTTON: _button_faults,
    SECTION: _section_faults,
    CONTAINER: _container_faults,
    TEXT: lambda text: () if text["content"].strip() else ["an empty text"],
    GALLERY: lambda gallery: _outside("pictures in a gallery", len(gallery["items"]), 1, 10),
    **dict.fromkeys(MENUS, _menu_faults),
}
