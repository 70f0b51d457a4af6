"""The shape of the code: what imports what, and what a view may know."""

import ast
import graphlib
import tomllib

import grimp
import pytest

from tests.source_files import nodes, trees
from tpath_browser.build.paths import PACKAGE, ROOT
from tpath_browser.sources.source import Source


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph(PACKAGE.name, exclude_type_checking_imports=False, cache_dir=None)


def test_no_modules_import_each_other_in_a_circle(graph):
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(graphlib.TopologicalSorter(imports).static_order())  # or it names a circle
    assert order.index(f"{PACKAGE.name}.model.gpt2") < order.index(f"{PACKAGE.name}.browser.main")


def test_import_linter_sees_every_module_and_gives_it_a_layer(graph):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    (contract,) = (each for each in settings["contracts"] if each["type"] == "layers")
    layers = {name.strip() for layer in contract["layers"] for name in layer.split("|")}
    dotted = (f"{PACKAGE.name}/{path}".removesuffix(".py").replace("/", ".") for path in trees())
    assert {name.removesuffix(".__init__") for name in dotted} == graph.modules
    assert {path.partition("/")[0] for path in trees()} == layers | {"__init__.py"}
    assert not any(each.get("ignore_imports") for each in settings["contracts"])


def kinds_of(source):
    return {source.__name__}.union(*map(kinds_of, source.__subclasses__()))


def asks_which_source(node):
    def last_name(node):
        return getattr(node, "attr", None) or getattr(node, "id", None)

    def names_a_source(node):
        return isinstance(node, ast.Attribute) and node.attr in ("origin", "source", "__class__")

    match node:
        case ast.Compare(left=left, comparators=others):
            sides = [left, *others]
            return any(names_a_source(s) or last_name(s) in kinds_of(Source) for s in sides)
        case ast.Match(subject=subject) | ast.Subscript(slice=subject):
            return names_a_source(subject)
        case ast.Call(func=ast.Name(id="isinstance"), args=[_, kinds]):
            return not kinds_of(Source).isdisjoint(map(last_name, ast.walk(kinds)))
    return False


@pytest.mark.parametrize(
    "code",
    [
        "scene.source.origin == 'live'",
        "scene.state.source in ('course',)",
        "isinstance(scene.source, Live | Recorded)",
        "type(source) is CourseExample",
        "WORDS[source.origin]",
        "match scene.source:\n case _: pass",
    ],
)
def test_each_way_of_asking_is_noticed(code):
    assert any(map(asks_which_source, ast.walk(ast.parse(code))))


def test_no_view_asks_which_source_it_has():
    def is_view(path):
        return path.startswith("ui/") or (path.startswith("features/") and "__init__" not in path)

    asking = [f"{p}:{node.lineno}" for p, node in nodes() if is_view(p) and asks_which_source(node)]
    assert asking == []
