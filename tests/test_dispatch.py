"""Every name that is dispatched by string leads somewhere: in the source, and in the page."""

import ast
import re
from collections import defaultdict
from html.parser import HTMLParser

import pytest

from tests.markup import draw, with_state
from tests.source_files import nodes, trees
from tpath_browser.app.link import read_link
from tpath_browser.app.state import Problem, State
from tpath_browser.build.pages.prerender import render_pages
from tpath_browser.build.pages.prose import LESSON
from tpath_browser.features.embed import CAME_FROM
from tpath_browser.features.quiz import ASKED_IN, PROGRESS
from tpath_browser.features.quiz.answers import write_answers
from tpath_browser.features.quiz.syllabus import CHECKS
from tpath_browser.features.registry import SCREEN_OF
from tpath_browser.features.tour.tour_steps import STEPS
from tpath_browser.model.activations import STAGES
from tpath_browser.ui.panels import find_view

# Between them, these bring up every control: a link, and what no link can say.
SITUATIONS = [
    ("source=course&added=38350&split=ab&value=dot.2.1.1.1&journey=2&open=attention", {}),
    ("lang=ar&model=arabic&text=abc&off=m1&p=0.5&tour=2&value=q.1.1.1.1", {}),
    (
        "text=abc&question=1&section=path",
        {State.problems: (Problem("network"),), ASKED_IN: "check"},
    ),
    (
        f"text=abc&tour={len(STEPS)}&embed=path",
        {
            State.live: "loading",
            CAME_FROM: ("check",),
            PROGRESS: write_answers({check.name: "wrong" for check in CHECKS}),
        },
    ),
]


class Attributes(HTMLParser):
    """All the values that each attribute has had. A menu's choices count as `data-set`."""

    def __init__(self):
        super().__init__()
        self.found, self._in_a_menu = defaultdict(set), False

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "select":
            self._in_a_menu = "data-choose" in attributes
        if tag == "option" and self._in_a_menu:
            self.found["data-set"].add(attributes["value"] or "")
        for name, value in attributes.items():
            self.found[name].add(value)


@pytest.fixture(scope="module")
def drawn(library_of, scene_at):
    page = Attributes()
    page.feed("".join(render_pages(library_of("tiny")).values()))  # Markup would escape the rest
    for link, changes in SITUATIONS:
        scene, done = with_state(scene_at(link, model="tiny"), changes), set()
        while waiting := page.found["data-panel"] - done:  # a panel may hold others
            page.feed("".join(draw(scene, panel) for panel in waiting))
            done |= waiting
    return page.found


@pytest.fixture(scope="module")
def program(program_of):
    return program_of("tiny")


def texts(node):
    """The texts that an expression may come to, where it spells them out."""
    match node:
        case ast.Constant(value=str(text)):
            return {text}
        case ast.BoolOp(values=values):
            return set().union(*map(texts, values))
        case ast.IfExp(body=one, orelse=other):
            return texts(one) | texts(other)
    return set()


def written(attribute):
    """An attribute's values in the source: as a keyword, in a dictionary, or in a selector."""
    found = set()
    for _, node in nodes():
        match node:
            case ast.keyword(arg=str(name)) if name.replace("_", "-") == attribute:
                found |= texts(node.value)
            case ast.Dict(keys=keys, values=values):
                pairs = zip(keys, values, strict=True)
                found = found.union(*(texts(v) for key, v in pairs if texts(key) == {attribute}))
            case ast.Constant(value=str(text)) if attribute in text:
                found |= set(re.findall(rf'{attribute}="?([\w.-]+)["\]]', text))
    return found


def calls(*names):
    for path, node in nodes():
        function = getattr(node, "func", None)
        if (getattr(function, "id", None) or getattr(function, "attr", None)) in names:
            yield path, node


def first_arguments(*names):
    return {text for _, call in calls(*names) if call.args for text in texts(call.args[0])}


def functions_of(path):
    kinds = ast.FunctionDef | ast.AsyncFunctionDef
    return {node.name: node for node in trees()[path].body if isinstance(node, kinds)}


def test_every_action_has_a_handler_and_every_handler_a_control(drawn, program):
    in_the_browser = {
        text
        for path, node in nodes()
        if path.startswith("browser/") and isinstance(node, ast.Compare)
        if texts(getattr(node.left, "slice", None)) == {"action"}
        for text in texts(node.comparators[0])
    }
    handled = {name for feature in program.features for name in feature.actions} | in_the_browser
    assert drawn["data-action"] | written("data-action") | first_arguments("Pressed") == handled


def test_every_call_is_a_function_of_the_app_and_a_control(drawn):
    direct = [texts(call.args[0]) for path, call in calls("_call") if path == "browser/events.py"]
    names = drawn["data-call"].union(written("data-call"), *direct)
    assert names > drawn["data-call"] > set()  # a dialog's are only in the source
    for name in names:
        *folders, function = name.split(".")
        arguments = functions_of(f"browser/{'/'.join(folders)}.py")[function].args
        assert len(arguments.args) == 2, name


def test_every_call_to_a_worker_is_one_that_it_offers():
    started = {path: texts(call.args[0]) for path, call in calls("start_worker")}
    asked = defaultdict(set)
    for path, call in calls("call"):
        if path.startswith("browser/"):
            (worker,) = started[path]
            asked[f"browser/workers/{worker}.py"] |= texts(call.args[0])
    assert len(asked) == len(started) > 0
    for path, names in asked.items():
        (offered,) = (
            ast.literal_eval(node.value)
            for node in trees()[path].body
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__"
        )
        assert names == set(offered) <= functions_of(path).keys()


def test_every_field_and_every_change_in_the_source_names_a_key_of_links(drawn, program):
    in_changes = {word.arg for _, call in calls("fragment", "model_view") for word in call.keywords}
    names = drawn["data-key"] | written("data-key") | in_changes - {None}
    assert drawn["data-key"] and in_changes
    assert names - {name for name, key in program.keys.items() if key.read} == set()


def test_every_change_in_the_page_is_understood(drawn, program):
    in_markdown = {
        link
        for path in LESSON.rglob("*.md")
        for link in re.findall(r"\]\(#([^){]*)\)", path.read_text("utf-8"))
    }
    addresses = {address for address in drawn["href"] if re.match("#.*=", address)}
    assert drawn["data-set"] and addresses
    for link in drawn["data-set"] | drawn["data-view"] | addresses | in_markdown:
        values, problems = read_link(link, program.keys)
        assert problems == [], link
        assert values.get(State.section) in (None, *SCREEN_OF), link


def test_every_section_is_in_the_page(drawn):
    assert set(SCREEN_OF) - drawn["data-section"] == set()


def test_every_panel_has_a_view(drawn):
    in_markdown = {
        name
        for path in LESSON.rglob("*.md")
        for name in re.findall(r"```panel (\S+)", path.read_text("utf-8"))
    }
    in_source = {text for _, call in calls("draw_panel") for text in texts(call.args[1])}
    assert drawn["data-panel"] > in_markdown > set()
    for name in drawn["data-panel"] | in_source | {f"stages.{stage}.view" for stage in STAGES}:
        assert callable(find_view(name.partition(":")[0])), name
