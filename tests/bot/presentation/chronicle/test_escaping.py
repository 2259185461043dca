import re
from html import unescape

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from voidpost.presentation.chronicle.escaping import prose_as_html, prose_as_markdown, report_as_html, text_as_markdown

READER = MarkdownIt("gfm-like")
PIECES = [*"*_`~<>[]()#|&\\!-+=.: a1\n", "\n\n", "    ", "**", "&lt;", "<i>", "http://a.bc", "www.a.bc", "a@b.cd"]
typed = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


def tags(html):
    return set(re.findall(r"<(\w+)", html))


def words(html):
    return unescape(re.sub("<[^>]*>", "", html)).split()


@settings(max_examples=300, deadline=None)
@given(typed)
def test_plain_text_reads_as_it_was_typed(text):
    shown = READER.render(text_as_markdown(text))
    assert tags(shown) <= {"p"} and words(shown) == text.split()


@settings(max_examples=300, deadline=None)
@given(typed)
def test_prose_has_nothing_but_emphasis_and_paragraphs_in_either_format(text):
    assert tags(prose_as_html(text)) | tags(READER.render(prose_as_markdown(text))) <= {"p", "em", "strong", "br"}


def test_prose_keeps_its_italics_bold_lines_and_paragraphs():
    text = "*She grins.* **Now!**\n- go\n\n_Later._"
    expected = "<p><em>She grins.</em> <strong>Now!</strong><br>\n- go</p>\n<p><em>Later.</em></p>\n"
    assert prose_as_html(text) == READER.render(prose_as_markdown(text)).replace("<br />", "<br>") == expected


def test_the_reports_small_print_and_line_breaks_carry_over():
    html = report_as_html("### Objectives\n✅ Hold on\n-# Last \\<5 rounds\n❌ Run &lt;")
    assert html == "<h3>Objectives</h3>\n<p>✅ Hold on<br>\n<em>Last &lt;5 rounds</em><br>\n❌ Run &amp;lt;</p>\n"
