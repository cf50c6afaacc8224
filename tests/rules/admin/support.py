from html.parser import HTMLParser


class _Controls(HTMLParser):
    """What a browser would send for a page's forms."""

    def __init__(self):
        super().__init__()
        self.data, self.select, self.textarea = {}, None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind = given.get("name"), given.get("type")
        if tag == "input" and name and kind != "submit":
            if kind != "checkbox" or "checked" in given:
                self.data.setdefault(name, []).append(
                    given.get("value", "on" * (kind == "checkbox"))
                )
        elif tag == "select":
            self.select = name
        elif tag == "option" and "selected" in given:
            self.data.setdefault(self.select, []).append(given["value"])
        elif tag == "textarea":
            self.textarea = name

    def handle_data(self, text):
        if self.textarea:
            self.data[self.textarea] = [text.removeprefix("\n")]
            self.textarea = None


def submit(client, page, **changes):
    """Send a page's form back as it was drawn, but for the changes. None unticks a box."""
    controls = _Controls()
    controls.feed(page.text)
    data = {name: value for name, value in (controls.data | changes).items() if value is not None}
    return client.post(page.wsgi_request.get_full_path(), data)


def row_of(page, rule_id):
    """The form of one rule on a version's page."""
    rules = page.context["inline_admin_formsets"][1].formset
    return next(form for form in rules if form.instance.rule_id == rule_id)


def errors_of(page):
    return page.context["adminform"].form.errors
