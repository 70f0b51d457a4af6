"""The shapes that every lane has, column by column. Only the number of lanes changes them."""

from markupsafe import Markup

from tpath_browser.features.path.layout import Layout, band, curve, layout_of, shape
from tpath_browser.ui.scene import Scene

# In units of the stream's thickness. The style sheet places the strips between these x values.
VALUE_RIBBON = 1.4  # a value's ribbon, and so a weight of 1
WIDE = 3.2  # the MLP's hidden layer
KEY_LINE, QUERY_LINE, BYPASS = -1.0, -1.5, 1.95
SOURCE, TARGET = 10, 90  # where attention ribbons start and end


def _stream(start: float, stop: float, unit: float) -> str:
    return f"M{start} {-unit / 2}H{stop}v{unit}H{start}Z"


def _layer_norm(x: float, unit: float) -> str:
    return shape("layer-norm", f"M{x} {-0.65 * unit:g}v{1.3 * unit:g}")


def _embedding(u: float) -> str:
    return shape("embedding", band((0, 0, u / 3), (36, 0, u), (100, 0, u)))


def _plain(u: float) -> str:
    return shape("stream", _stream(0, 100, u))


def _qkv(u: float) -> str:
    step = u + 1
    value = band((58, step, u), (64, step, u), (100, 0.2 * u, VALUE_RIBBON * u))
    return (
        shape("stream", _stream(0, 16, u))
        + shape("q", band((16, 0, u), (44, -step, u)))
        + shape("k", band((16, 0, u), (44, 0, u)))
        + shape("v", band((16, 0, u), (44, step, u)) + value)
        + shape("line k", "M" + curve((58, 0), (66, 0), (100, KEY_LINE * u)))
        + shape("line q lit-only", "M" + curve((58, -step), (66, -step), (100, QUERY_LINE * u)))
        + shape("bypass lit-only", f"M7 {u / 2}V{1.4 * u:g}Q7 {BYPASS * u:g} 14 {BYPASS * u:g}H100")
        + _layer_norm(16, u)
    )


def _attention(u: float) -> str:
    top, query = -VALUE_RIBBON * u / 2, QUERY_LINE * u
    reach = f"M0 {query:g}H{TARGET - 4}Q{TARGET} {query:g} {TARGET} {top:g}"
    return (
        shape("v", band((0, 0.2 * u, VALUE_RIBBON * u), (SOURCE, 0, VALUE_RIBBON * u)))
        + shape("attention", band((TARGET, 0, VALUE_RIBBON * u), (100, 0, 1.2 * u)))
        + shape("line k", f"M0 {KEY_LINE * u:g}H{SOURCE - 3}Q{SOURCE} {-u:g} {SOURCE} {top:g}")
        + shape("line q lit-only", reach)
        + shape("bypass lit-only", f"M0 {BYPASS * u:g}H100")
        + shape("post v", f"M{SOURCE} {top:g}v{VALUE_RIBBON * u:g}")
        + shape("post attention", f"M{TARGET} {top:g}v{VALUE_RIBBON * u:g}")
    )


def _mlp(u: float) -> str:
    low, bend = BYPASS * u, 1.4 * u
    bypasses = (
        f"M0 {low:g}H10Q14 {low:g} 14 {bend:g}V0"
        f"M23 {u / 2}V{bend:g}Q23 {low:g} 27 {low:g}H82Q86 {low:g} 86 {bend:g}V0"
    )
    return (
        shape("attention", band((0, 0, 1.2 * u), (14, 0, u)))
        + shape("stream", _stream(14, 28, u) + _stream(79, 100, u))
        + shape("mlp", band((28, 0, u), (49, 0, WIDE * u), (58, 0, WIDE * u), (79, 0, u)))
        + shape("bypass lit-only", bypasses)
        + _layer_norm(28, u)
    )


def embedding(scene: Scene) -> Markup:
    return layout_of(scene).along_each(_embedding)


def plain(scene: Scene) -> Markup:
    return layout_of(scene).along_each(_plain)


def qkv(scene: Scene) -> Markup:
    return layout_of(scene).along_each(_qkv)


def attention(scene: Scene) -> Markup:
    return layout_of(scene).along_each(_attention)


def mlp(scene: Scene) -> Markup:
    layout = layout_of(scene)
    return layout.along_each(_mlp) + _additions(layout)


def _additions(layout: Layout) -> Markup:
    """The ⊕ signs are not in the drawing, which would stretch them."""
    signs = "<i>+</i>" * len(layout.lanes)
    column = '<div class="rows residual-add {}" aria-hidden="true">{}</div>'
    return Markup(column.format("first", signs) + column.format("second", signs))


def blocks_before(scene: Scene) -> Markup:
    return _other_blocks(scene, scene.block_index, 10, 90)


def blocks_after(scene: Scene) -> Markup:
    return _other_blocks(scene, scene.run.config.blocks - scene.block_index - 1, 10, 78)


def _other_blocks(scene: Scene, count: int, start: int, stop: int) -> Markup:
    """One tick on each lane for each block. A dashed upright line draws a whole column of them."""
    layout = layout_of(scene)
    step = (stop - start) / max(1, scene.run.config.blocks - 1)
    first = (start + stop - step * (count - 1)) / 2
    lines = "".join(
        f"M{first + step * tick:.1f} {1.5 * layout.unit}V{layout.height}" for tick in range(count)
    )
    dashes = f'stroke-width="{step * 0.6:.1f}" stroke-dasharray="{layout.unit} {3 * layout.unit}"'
    return layout.drawing([f'<path class="ticks" d="{lines}" {dashes}/>'])


def to_the_guesses(scene: Scene) -> Markup:
    """Only the selected lane goes on, since the guesses are its own."""
    layout = layout_of(scene)
    y, unit = layout.centre(layout.index_of(scene.position)), layout.unit
    return layout.drawing([shape("onward", band((0, y, unit), (100, y, unit)))])
