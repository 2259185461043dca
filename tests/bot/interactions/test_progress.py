"""Work that takes the bot a while shows its progress, and the answer comes last."""

import asyncio

import pytest

from voidpost.interactions import progress
from voidpost.interactions.progress import Ticker


async def test_quick_work_shows_nothing():
    shown = []

    async def show(report):
        shown.append(report)

    ticker = Ticker(show)
    await asyncio.sleep(0)
    await ticker.stop()
    assert not shown


async def test_stopping_waits_for_a_report_that_is_on_its_way(monkeypatch):
    monkeypatch.setattr(progress, "EVERY", 0)
    sending, arrived = asyncio.Event(), []

    async def show(report):
        sending.set()
        await asyncio.sleep(0.01)
        arrived.append(report.share)

    ticker = Ticker(show)
    ticker.share = 0.5
    await sending.wait()
    await ticker.stop()
    assert arrived == [0.5]


@pytest.mark.parametrize(
    ("command", "doing", "answer"),
    [("battle log", "Writing the file…", "The whole log"), ("battle replay", "Drawing the replay…", "channel saw")],
)
async def test_a_slow_download_shows_progress_and_then_its_file(server, monkeypatch, command, doing, answer):
    await server.skirmish("swn")
    monkeypatch.setattr(progress, "EVERY", 0)
    assert answer in await server.gm.slash(command)
    assert any(doing in str(request.json) for request in server.env.http_requests)
