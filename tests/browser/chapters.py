"""Chapters as authors write them, for own_books.py."""

import io
import random

from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from PIL import Image


def png(side):
    """A square of noise, which does not compress."""
    file = io.BytesIO()
    Image.frombytes("L", (side, side), random.Random(side).randbytes(side**2)).save(file, "png")
    return file.getvalue()


CONTROLS = [
    "import ipywidgets as w\nfrom IPython.display import Markdown, Math, display\n\nfactor = 7",
    "@w.interact(dice=(0, 9))\ndef product(dice=2):\n    print('product', dice * factor)",
    """
first, second = w.IntSlider(description="First"), w.IntText(description="Second")
third, double = w.IntText(description="Third"), w.Label("double 0")
w.link((first, "value"), (second, "value"))
w.jslink((second, "value"), (third, "value"))
first.observe(lambda change: setattr(double, "value", f"double {2 * change.new}"), "value")
w.VBox([w.HBox([first, second, third]), double])
""",
    """
log, count, fail = w.Output(), w.Button(description="Count"), w.Button(description="Fail")
presses = []

@count.on_click
def counted(_button):
    presses.append(1)
    log.clear_output(wait=True)
    with log:
        display(Markdown(f"**{len(presses)}** presses"), Math("x^2"), w.Text(description="Inner"))

fail.on_click(lambda _button: {}["<b>key</b>"])
display(w.HBox([count, fail]), log)
""",
    "with log:\n    print('written from below')",
    """
upload, size = w.FileUpload(description="File"), w.Label()

def measure(change):
    size.value = f"{change.new[0].name} sums to {sum(change.new[0].content)}"

upload.observe(measure, "value")
w.VBox([upload, size])
""",
    """
game, rule = w.Dropdown(options=["Sarkad", "Arena"], description="Game"), w.Dropdown()
rules = {"Sarkad": ["S1", "S2"], "Arena": ["A1", "A2", "A3"]}
w.dlink((game, "value"), (rule, "options"), rules.get)
chosen = w.interactive_output(lambda rule: print("chosen", rule), {"rule": rule})
w.VBox([game, w.Label("Rule"), rule, chosen])
""",
    """
others = [
    w.Checkbox(description="Armoured"), w.RadioButtons(options="ab", description="Side"),
    w.ToggleButtons(options=["Left", "Right"], description="Hand"), w.Textarea(),
    w.IntRangeSlider(description="A description far too long for a stock label to hold"),
    w.SelectMultiple(options="xyz", description="Many"), w.IntProgress(30, description="Health"),
    w.DatePicker(description="Day"), w.Play(), w.Button(icon="dice"),
    w.FloatSlider(description=r"$\\frac{x}{2}$"),
]
w.Accordion([w.VBox(others)], titles=["More"])
""",
    "import os\n\nkill = w.Button(description='Kill')\nkill.on_click(lambda _: os._exit(1))\nkill",
    "from sarkad_widgets import calculators\n\ncalculators.Rewards(grade=16)",
]
NESTED = [
    "import ipywidgets as w\n\nfrom sarkad_widgets import calculators\n\nbest = 16",
    "calculators.Rewards(grade=best)",
    """
rewards, echo, grade = calculators.Rewards(grade=3), w.Label(), w.IntText(3, description="Set")
rewards.observe(lambda _: setattr(echo, "value", f"heard {rewards.result.headline}"), "result")
grade.observe(lambda change: rewards.set(grade=change.new), "value")
w.VBox([grade, w.Tab([w.Label("Nothing"), rewards], titles=["Empty", "Prizes"]), echo])
""",
]
FRAMES = [
    "import ipywidgets as w\nimport pandas as pd\n\nframe = pd.DataFrame({'hits': [11, 22]})",
    "@w.interact(times=(1, 5))\ndef total(times=3):\n    print('total', frame.hits.sum() * times)",
    "@w.interact(dice=(1, 5))\ndef square(dice=3):\n    print('square', dice * dice)",
]
PICTURES = [
    f"""
import ipywidgets as w

picture, upload = w.Image(value={png(3)!r}), w.FileUpload(description="Portrait")
upload.observe(lambda change: setattr(picture, "value", bytes(change.new[0].content)), "value")
w.VBox([picture, upload])
""",
]
STOCK = {"controls": CONTROLS, "nested": NESTED, "frames": FRAMES, "pictures": PICTURES}


SECRET = "zanzibar"


def hidden(cell, tag="remove-cell"):
    cell.metadata.tags = [tag]
    return cell


HIDING = [
    hidden(prose(f"# {SECRET}\n\n## S25 · {SECRET}\n\n![](repaire.png)")),
    prose(f"# Cachettes\n\n<!-- {SECRET} -->\n\n## S24 · Visible"),
    code("import ipywidgets as w"),
    hidden(code(f"factor = len('{SECRET}')\nprint('{SECRET}')\nnote = w.HTML('{SECRET}')")),
    hidden(code(f"w.VBox([w.Label('{SECRET}')])"), "remove_output"),
    code("@w.interact(dice=(0, 9))\ndef product(dice=2):\n    print('product', dice * factor)"),
    code("@w.interact(side=(0, 9))\ndef square(side=3):\n    print('square', side * side)"),
    hidden(
        code(f"from sarkad_widgets import calculators\n\ncalculators.Rewards()  # {SECRET}"),
        "remove-input",
    ),
    hidden(
        code(
            f"""
late, box = w.Label('later'), w.VBox()
one, two = w.IntText(description='One'), w.IntText(description='Two')
w.jslink((one, 'value'), (two, 'value'))

def reveal(_button):
    note.value += '!'
    box.children = [late]
    1 / 0  # {SECRET}
"""
        )
    ),
    code("go = w.Button(description='Go')\ngo.on_click(reveal)\nw.VBox([go, box, one, two])"),
]


ODD = [
    prose("# Le *grand* bazar\n\nSoit $ a + b $."),
    code("import os, threading\nfrom zoneinfo import ZoneInfo\n\nimport ipywidgets as w"),
    code("""
reach = w.BoundedFloatText(2, min=-float("inf"), max=float("inf"), description="Reach")
twice, blank = w.Label("inf"), w.FloatText(float("nan"), description="Blank")
reach.observe(lambda change: setattr(twice, "value", f"twice {2 * change.new}"), "value")
w.VBox([reach, twice, blank, w.FloatSlider(7, max=float("inf"), description="Far")])
"""),
    code("b = w.Button()\nb.on_click(lambda _: threading.Thread(target=int).start())\nb"),
    code("@w.interact(n=(0, 9))\ndef zone(n=1):\n    print(n, ZoneInfo('UTC'))"),
    code("@w.interact(n=(0, 9))\ndef read(n=1):\n    os.stat('odd.ipynb')"),
    code("""
log, added, count = w.Output(), w.Output(), w.Button(description="Count")
with log:
    1 / 0

@count.on_click
def counted(_button):
    with log:
        for share in (10, 50, 100):
            print(f"\\r{share}%", end="", flush=True)
    for share in (20, 40):
        added.append_stdout(f"\\r{share}%")

w.VBox([count, added, log])
"""),
]


_LONG_SUM = " + ".join(f"x_{{{n}}}^2" for n in range(20))
MAGIC = [
    prose("# Magie\n\nUn sort coûte 5 $ ou 10 $, ~~jamais~~ rarement plus[^prix]."),
    prose(
        "## S26 · Le rituel\n\nIl rend $\\lceil 1,5 \\times n \\rceil$ PV. Voyez A9.\n\n"
        "$$P = \\sum_{k=1}^{n} \\frac{\\text{dégâts}}{\\sqrt{k}}$$\n\n"
        f"$${_LONG_SUM}$$\n\n[^prix]: Selon le marchand."
    ),
    code(
        "import warnings\nimport pandas as pd\nfrom IPython.display import Math\n"
        "warnings.warn('hum')\nMath(r'\\begin{cases} 1 & x > 0 \\\\ 0 & x \\le 0 \\end{cases}')"
    ),
    code("pd.DataFrame({f'colonne {n}': [n / 4, n] for n in range(9)})"),
    code("frame = pd.DataFrame({'feu': [1, 5], 'eau': [4, 2]})\nframe.style.highlight_max()"),
    code("frame.plot.bar()"),
]
# An author's own panel, which also tells how its Python started: a plain start freezes nothing.
PROBE = """
import gc, random, time
from sarkad import Dice, record
from sarkad_widgets.kit.html import tag
from sarkad_widgets.panel import Panel

class Probe(Panel):
    TITLE = "Probe"
    asked = ""

    def on_ask(self, _value):
        import statistics
        from sarkad.files import scenario
        answers = statistics.median([1, 5, 9]), "ж".encode("koi8_r").hex(), scenario.__name__
        self.asked = " ".join(map(str, answers))

    def view(self, form):
        dice = Dice()
        facts = {
            "start": "restored" if gc.get_freeze_count() > 10_000 else "plain",
            "random": random.random(),
            "dice": [dice.roll("attack") for _ in range(12)],
            "id": record.new_id(),
            "clock": time.time(),
            "kept": f"{__debug__} {bool(Panel.__doc__)}",
            "asked": self.asked,
        }
        form.add(*(tag(f"p.{name}", str(value)) for name, value in facts.items()))
        form.add(tag("button", "Ask", type="button", data_press="ask"))

Probe()"""


CHAPTERS = {
    name: [prose(f"# {name}"), *(code(text.strip()) for text in cells)]
    for name, cells in STOCK.items()
} | {"hiding": HIDING, "odd": ODD, "magie": MAGIC, "_draft": [code(f"'{SECRET}'")]}
