"""Image files, as people would attach them."""

import io

from PIL import Image

RED, GREEN, BLUE = (220, 30, 30), (30, 200, 60), (30, 60, 220)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def attached(colour=RED, size=(64, 64)):
    return "picture.png", saved(Image.new("RGB", size, colour))


def is_near(pixel, colour, tolerance=12):
    return all(abs(got - wanted) <= tolerance for got, wanted in zip(pixel, colour, strict=False))
