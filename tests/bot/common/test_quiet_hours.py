from datetime import UTC, datetime, time

import pytest

from voidpost.common.quiet_hours import QuietHours
from voidpost_rules.core.basics.refusals import Malformed


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("22:30", time(22, 30)), ("10 PM", time(22)), ("12am", time(0)), ("7.15", time(7, 15)), ("2330", time(23, 30))],
)
def test_a_time_is_read_as_people_write_it(typed, meant):
    assert QuietHours.parse(typed, "5", "UTC").start == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("new york", "America/New_York"),
        ("europe/berlin", "Europe/Berlin"),
        ("São Paulo", "America/Sao_Paulo"),
        ("St. John’s", "America/St_Johns"),
        ("PST", "America/Los_Angeles"),
        ("GMT+5:30", "UTC+05:30"),
        ("-3", "UTC-03:00"),
    ],
)
def test_a_zone_is_a_city_a_name_or_an_offset(typed, meant):
    assert QuietHours.parse("22", "7", typed).zone == meant


@pytest.mark.parametrize(
    "typed", [("25:00", "7", "UTC"), ("13pm", "7", "UTC"), ("7", "7am", "UTC"), ("22", "7", "Mars"), ("22", "7", "")]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(Malformed):
        QuietHours.parse(*typed)


def test_the_hours_follow_the_local_clock_across_midnight_and_summer_time():
    quiet = QuietHours.parse("22:00", "07:00", "Berlin")
    inside = ("2027-03-27 21:00", "2027-03-28 04:59", "2027-03-28 20:00")
    outside = ("2027-03-27 20:59", "2027-03-28 05:00", "2027-03-28 19:59")
    assert [quiet.covers(utc(moment)) for moment in inside + outside] == [True] * 3 + [False] * 3


def test_an_offset_east_of_greenwich_is_ahead_of_it():
    assert QuietHours.parse("13", "15", "UTC+5:30").covers(utc("2027-01-04 07:30"))


def test_only_a_deadline_in_the_hours_or_just_after_them_has_a_last_call():
    quiet = QuietHours.parse("22:00", "07:00", "UTC")
    dues = ("2027-01-04 21:59", "2027-01-04 22:00", "2027-01-05 08:59", "2027-01-05 09:00")
    evening = utc("2027-01-04 20:00")
    assert [quiet.last_call(utc(due)) for due in dues] == [None, evening, evening, None]
