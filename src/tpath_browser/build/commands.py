"""The options of `tpath build` and `tpath serve`, and what the two do."""

import os
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from tpath_browser.build.assemble import Plan, build
from tpath_browser.build.course import Course, read_course
from tpath_browser.build.errors import BuildError
from tpath_browser.build.formats import writing
from tpath_browser.build.formats.arrange import Format
from tpath_browser.build.models.prepare import DEFAULT_MODEL
from tpath_browser.build.progress import console, showing
from tpath_browser.build.server import Server
from tpath_browser.build.training.command import train_command
from tpath_browser.features.share.view import DOWNLOADS

USUAL_PORT = 8000
USUAL_COURSE = Path("course.toml")  # the one that the publishing workflow uses

app = typer.Typer(
    help="Build and serve Transformer Path.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)

CourseOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A TOML file with the title, language and prompts."),
]
ModelOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help="A GPT-2-architecture checkpoint, by hub name or folder. May be repeated.",
        show_default=DEFAULT_MODEL,
    ),
]
LiteOption = Annotated[bool, typer.Option("--lite", help="Leave the live model out.")]


@app.command("build")
def build_command(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")] = Path("dist"),
    format: Annotated[
        Format, typer.Option(case_sensitive=False, help="Offline and scorm also write DIR.zip.")
    ] = Format.SITE,
    lite: LiteOption = False,
    course: CourseOption = None,
    model: ModelOption = None,
    model_url: Annotated[
        str,
        typer.Option(
            metavar="URL", help="Where you will host the weights. They go to DIR-weights."
        ),
    ] = "",
    download: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND=URL",
            help=f"A download for the page to link to: {', '.join(DOWNLOADS)}. May be repeated.",
        ),
    ] = None,
) -> None:
    """Write the site to a folder."""
    if model_url and (lite or format is Format.OFFLINE):
        raise BuildError("--model-url goes with neither --lite nor --format offline.")
    plan = Plan(
        format,
        lite,
        _course(course),
        tuple(model or [DEFAULT_MODEL]),
        _model_url(model_url) if model_url else "",
        dict(map(_download, download or [])),
    )
    folder = Path(os.path.abspath(out.expanduser()))  # noqa: PTH100 (keeps a link's own name)
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"--out must be a folder, and {out} is a file.")
    archive = None if format is Format.SITE else Path(f"{folder}.zip")
    if archive:
        writing.check_zip_is_ours(archive)

    built = build(plan)
    if built.weights:
        writing.write_folder(Path(f"{folder}-weights"), built.weights)
        print(f"Wrote {folder}-weights: upload what it holds to {plan.model_url}")
    with showing("Writing the files"):
        writing.write_folder(folder, built.site)
        if archive:
            writing.write_zip(archive, built.site)
    print(f"Wrote {folder / 'index.html'}" + (f" and {archive}" if archive else ""))


@app.command("serve")
def serve_command(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, show_default=f"{USUAL_PORT}, or any that is free"),
    ] = None,
    lite: LiteOption = False,
    course: CourseOption = None,
    model: ModelOption = None,
) -> None:
    """Build what has changed, and serve the site on this computer."""
    settings = _course(course)
    files = build(Plan(Format.SITE, lite, settings, tuple(model or [DEFAULT_MODEL]))).site
    try:
        server = Server(files, USUAL_PORT if port is None else port)
    except OSError as error:
        if port is not None:
            raise BuildError(f"Cannot serve on port {port}: {error.strerror}.") from error
        server = Server(files)
    with server:
        print(f"Serving at {server.address} (Ctrl+C stops it)", flush=True)
        server.serve_forever()


app.command("train")(train_command)


def _course(path: Path | None) -> Course:
    if path is None and USUAL_COURSE.is_file():
        console.print(f"{USUAL_COURSE} is not used: add --course {USUAL_COURSE} to use it.")
    return read_course(path) if path else Course()


def _model_url(address: str) -> str:
    if not _is_web_address(address) or "?" in address or "#" in address:
        raise BuildError(f"--model-url must be a folder's http(s) address, not {address!r}.")
    return address.rstrip("/") + "/"


def _download(setting: str) -> tuple[str, str]:
    kind, _, address = setting.partition("=")
    if kind not in DOWNLOADS or not address or (":" in address and not _is_web_address(address)):
        raise BuildError(
            f"--download must be one of {', '.join(DOWNLOADS)}, then =, "
            f"then a path or an http(s) address, not {setting!r}."
        )
    return kind, address


def _is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    return parts.scheme in {"http", "https"} and bool(parts.hostname) and " " not in address
