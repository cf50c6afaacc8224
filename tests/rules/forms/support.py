from html.parser import HTMLParser

from django.http import QueryDict


class _Browser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.sent, self.select = QueryDict(mutable=True), None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.sent.appendlist(self.select, attrs["value"])
        elif tag == "input" and attrs["type"] not in ("radio", "checkbox"):
            self.sent.appendlist(attrs["name"], attrs.get("value", ""))
        elif tag == "input" and "checked" in attrs:
            self.sent.appendlist(attrs["name"], attrs.get("value", "on"))


def as_sent(html):
    """What a browser would send for these fields, untouched."""
    browser = _Browser()
    browser.feed(str(html))
    return browser.sent
