"""What a notebook shows of the book's world: its bestiary, and its equipment and spells."""

from sarkad_widgets.world.lists import bestiary, equipment

__all__ = ["bestiary", "equipment"]
