"""A chronicle as one web page, which needs no other file, runs no script and asks nothing of the network."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from voidpost.presentation.chronicle.contents import Chronicle
from voidpost.presentation.chronicle.escaping import prose_as_html, report_as_html
from voidpost.presentation.chronicle.markdown import data_url

_TEMPLATES = Environment(
    loader=PackageLoader("voidpost.presentation.chronicle", "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(prose=prose_as_html, report=report_as_html, data_url=data_url)


def as_page(chronicle: Chronicle) -> bytes:
    """Each portrait is embedded once, as a numbered CSS class."""
    faces = {key: number for number, key in enumerate(chronicle.portraits)}
    return _TEMPLATES.get_template("page.html").render(chronicle._asdict(), faces=faces).encode()
