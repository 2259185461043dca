"""The kinds of component, and a walk through a tree of them."""

ROW, BUTTON, STRING_SELECT, TEXT_INPUT, USER_SELECT = 1, 2, 3, 4, 5
TEXT, GALLERY, LABEL, FILE_UPLOAD, RADIO_GROUP, CHECKBOX = 10, 12, 18, 19, 21, 23
SELECTS = {STRING_SELECT, USER_SELECT, 6, 7, 8}
CLASSIC = {ROW, BUTTON, *SELECTS}


def walk(components):
    """Every component in reading order, nested ones included."""
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(component[key] for key in ("accessory", "component") if key in component)


def media(component):
    """The pictures and files that this one component shows."""
    holders = [component, *component.get("items", ())]
    return [holder[key] for holder in holders for key in ("media", "file") if key in holder]
