import pytest

from voidpost_rules.core.basics.documents import text_of
from voidpost_rules.core.basics.refusals import Malformed


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_file_that_is_not_utf_8_is_refused_with_its_line(mark):
    with pytest.raises(Malformed, match="Line 3 "):
        text_of(mark + "Wren\nHP 8\nÉlan".encode("latin-1"))
