"""Measure the text of a figure."""

from itertools import combinations

from matplotlib.text import Text

from finvec.report.figures.style import finish


def drawn_texts(figure):
    """Each text that matplotlib really draws, with its box in pixels."""
    drawn, draw = {}, Text.draw

    def record(text, renderer):
        if text.get_visible() and text.get_text().strip():
            drawn[text] = text.get_window_extent(renderer)

    Text.draw = record
    try:
        figure.draw_without_rendering()
    finally:
        Text.draw = draw
    return drawn


def faults(figure, stamp=""):
    """The texts that are cut by the figure's edge or that overlap. Call it inside `styled`, on an unsaved figure."""
    finish(figure, stamp)
    boxes = {text: box.padded(-0.5) for text, box in drawn_texts(figure).items()}
    assert boxes
    cut = [text for text, box in boxes.items() if not all(figure.bbox.contains(*point) for point in box.get_points())]
    pairs = [(a, b) for a, b in combinations(boxes, 2) if boxes[a].overlaps(boxes[b])]
    return [f"cut: {text.get_text()}" for text in cut] + [f"{a.get_text()} over {b.get_text()}" for a, b in pairs]
