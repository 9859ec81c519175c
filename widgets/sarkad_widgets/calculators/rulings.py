"""The form for a table's switches."""

from sarkad import SWITCHES
from sarkad.core.catalogue import N_, _, ngettext
from sarkad_widgets import settings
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
        switches = [r for r in settings.current().ruling_entries.values() if r.id in SWITCHES]
        with form.box("div.sk-fields.sk-switches"):
            for ruling in switches:
                options = [Option(value, _(text)) for value, text in ruling.options.items()]
                with form.box("div", id=f"switch-{ruling.id}"):
                    legend = f"{ruling.rule} · {_(ruling.title)}"
                    form.choice(ruling.id, legend, options, getattr(rulings, ruling.id))
        changed = sum(getattr(rulings, each.id) != SWITCHES[each.id][0] for each in switches)
        headline = _("Your table follows the book's rulings.")
        if changed:
            headline = ngettext(
                "Your table departs from the book on {count} ruling.",
                "Your table departs from the book on {count} rulings.",
                changed,
            )
        form.add(tag("p.sk-headline", headline, aria_live="polite"))

    def _elsewhere(self) -> dict[str, str]:
        """The choices made for a game that this book does not play, which are kept."""
        shown = settings.current().ruling_entries
        return {k: value for k, value in stored.RULINGS.get(self.store).items() if k not in shown}

    def tools(self) -> Content:
        unset = self._elsewhere() == stored.RULINGS.get(self.store)
        return button(_("Reset"), "reset", style="sk-quiet", disabled=unset)

    def changed(self, name: str) -> None:
        chosen = {**stored.RULINGS.get(self.store), name: self.values.pop(name)}
        self.save(stored.RULINGS.write(chosen))

    def on_reset(self, _value: str) -> None:
        self.save(stored.RULINGS.write(self._elsewhere()))
