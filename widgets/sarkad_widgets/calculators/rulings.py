"""The form for a table's switches."""

from sarkad import SWITCHES
from sarkad.core.catalogue import N_, _, ngettext
from sarkad.text.rulings import RULINGS
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.panel import Panel
from sarkad_widgets.storage import stored


class RulingsForm(Panel):
    """Every switch. The choice is kept in the browser, where the other panels read it."""

    TITLE = N_("Your table's rulings")
    FIELDS = SWITCHES

    def view(self, form: Form) -> None:
        rulings = self.rulings
        with form.box("div.sk-fields.sk-switches"):
            for ruling in (each for each in RULINGS.values() if each.id in SWITCHES):
                options = [Option(value, _(text)) for value, text in ruling.options.items()]
                with form.box("div", id=f"switch-{ruling.id}"):
                    legend = f"{ruling.rule} · {_(ruling.title)}"
                    form.choice(ruling.id, legend, options, getattr(rulings, ruling.id))
        changed = sum(getattr(rulings, key) != values[0] for key, values in SWITCHES.items())
        headline = _("Your table follows the book's rulings.")
        if changed:
            headline = ngettext(
                "Your table departs from the book on {count} ruling.",
                "Your table departs from the book on {count} rulings.",
                changed,
            )
        form.add(tag("p.sk-headline", headline, aria_live="polite"))

    def tools(self) -> Content:
        unset = not stored.RULINGS.get(self.store)
        return button(_("Reset"), "reset", style="sk-quiet", disabled=unset)

    def changed(self, name: str) -> None:
        chosen = {**stored.RULINGS.get(self.store), name: self.values.pop(name)}
        self.save(stored.RULINGS.write(chosen))

    def on_reset(self, _value: str) -> None:
        self.save(stored.RULINGS.write({}))
