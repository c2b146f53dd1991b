"""Outputs that need no kernel: panels that stack on a phone, sliders and folded answers."""

from ._panels import panel, panels
from ._picture import Picture, folded, show
from ._sliders import Dial, slider, sliders

__all__ = ["Dial", "Picture", "folded", "panel", "panels", "show", "slider", "sliders"]
