"""Hands the bot's pictures to the browser as they are.

Left to itself, the preview starts a process to recode each picture, one at a time, and does it all again for each
change of viewer. A channel's maps then hold every one of the browser's connections, and a press waits behind them.
"""

import io

import simcord
from PIL import Image, UnidentifiedImageError
from simcord.preview._media import MediaInfo, MediaWorker


class _AsTheyAre(MediaWorker):
    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        try:
            image = Image.open(io.BytesIO(blob), formats=("JPEG", "PNG", "WEBP"))
        except UnidentifiedImageError:
            return await super().validate(key, blob, media_time=media_time)
        return MediaInfo(
            format=image.format or "",
            width=image.width,
            height=image.height,
            frames=1,
            decoded_bytes=0,
            normalized=blob,
            content_type=image.get_format_mimetype() or "",
            # Nothing is decoded here. Without this, the page warns of each picture that a decoder had no memory limit.
            memory_limited=True,
        )


def serve_pictures_directly(preview: simcord.Preview) -> None:
    preview._media_worker = _AsTheyAre()
