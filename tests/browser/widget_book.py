"""A small book of stock widgets."""

import io
import random

from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from PIL import Image

from notebooks import REWARDS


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
CHAPTERS = {
    **REWARDS,
    **{
        name: [prose(f"# {name}"), *(code(text.strip()) for text in cells)]
        for name, cells in STOCK.items()
    },
}
