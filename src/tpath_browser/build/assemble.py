"""The build from top to bottom: a plan goes in, and the site's files come out."""

from dataclasses import dataclass, field

from tpath_browser.build.course import Course
from tpath_browser.build.errors import BuildError
from tpath_browser.build.files import Files, hashed_name
from tpath_browser.build.formats import arrange
from tpath_browser.build.formats.arrange import Format
from tpath_browser.build.models.o200k import prepare_o200k
from tpath_browser.build.models.prepare import (
    ARABIC_MODEL,
    DEFAULT_MODEL,
    MOST_IN_PAGE,
    PreparedModel,
    prepare_model,
)
from tpath_browser.build.pages.prerender import opening_files, page_title, render_pages
from tpath_browser.build.pages.scenes import built_library
from tpath_browser.build.pages.shell import Shell, style_sheets
from tpath_browser.build.pages.strings import shipped_files
from tpath_browser.build.paths import ASSETS
from tpath_browser.build.runtime.fonts import build_fonts
from tpath_browser.build.runtime.harfbuzz import lettering_files
from tpath_browser.build.runtime.licences import licences
from tpath_browser.build.runtime.parts import app_sources, build_runtime
from tpath_browser.sources.manifest import Edition


@dataclass(frozen=True)
class Plan:
    format: Format = Format.SITE
    lite: bool = False  # leaves the live model out
    course: Course = field(default_factory=Course)
    models: tuple[str, ...] = (DEFAULT_MODEL,)
    model_url: str = ""  # where the weights will be, if not beside the page
    downloads: dict[str, str] = field(default_factory=dict)
    most_in_page: int = MOST_IN_PAGE


@dataclass(frozen=True)
class Built:
    site: Files
    weights: Files  # for the host at `model_url`; without one, they are in `site`


def build(plan: Plan) -> Built:
    offline = plan.format is Format.OFFLINE
    app = app_sources()
    runtime = build_runtime(app | shipped_files(), streamed=not offline)
    models = _prepare_models(plan)
    o200k = prepare_o200k()
    o200k_path = hashed_name("data/o200k", ".bin", o200k.file.read_bytes())
    edition = Edition(
        models=tuple(model.card for model in models),
        o200k=o200k_path,
        o200k_cuts=o200k.cuts,
        format=plan.format.value,
        titles=plan.course.titles,
        language=plan.course.language,
        model_url=plan.model_url,
        downloads=plan.downloads,
    )
    data: Files = {o200k_path: o200k.file, **{p: f for m in models for p, f in m.files.items()}}
    pages = render_pages(built_library(edition, data))
    font_rules, fonts = build_fonts(_own_text(app) + "".join(pages.values()), inline=offline)
    shell = Shell(
        edition,
        pages,
        titles={lang: page_title(edition, lang) for lang in pages},
        opening=opening_files(edition),
        runtime=runtime,
        styles=f"{font_rules}\n{style_sheets()}",
    )

    files = runtime.files | fonts | lettering_files() | data
    weights: Files = {}
    for model in models:
        (weights if plan.model_url else files).update(model.shards)
    as_format = {
        Format.SITE: arrange.as_site,
        Format.SCORM: arrange.as_scorm,
        Format.OFFLINE: arrange.as_one_file if plan.lite else arrange.as_folder,
    }[plan.format]
    return Built(
        as_format(shell, files, licences({m.card.name: m.licence for m in models})), weights
    )


def _prepare_models(plan: Plan) -> list[PreparedModel]:
    """The lecturer's, then the Arabic model, unless one of theirs has taken its name."""
    models: dict[str, PreparedModel] = {}
    for name in dict.fromkeys(plan.models):
        model = prepare_model(
            name, plan.course.prompts, live=not plan.lite, most_in_page=plan.most_in_page
        )
        if models.setdefault(model.card.key, model) is not model:
            raise BuildError(
                f"Two models would be called `{model.card.key}` in links: "
                f"put {name} in a folder with another name."
            )
    if "arabic" not in models:
        models["arabic"] = prepare_model(ARABIC_MODEL, plan.course.prompts, live=True)
    return list(models.values())


def _own_text(app: dict[str, bytes]) -> str:
    """Everything that the project writes, to learn which symbols the fonts need."""
    assets = [path for path in ASSETS.rglob("*") if path.suffix in {".css", ".md", ".po"}]
    return b"".join([*app.values(), *(path.read_bytes() for path in assets)]).decode()
