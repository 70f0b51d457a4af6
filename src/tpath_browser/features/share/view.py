"""The Share dialog: the present view as a link and as an iframe, and the downloads."""

from urllib.parse import urlsplit

from htpy import Node, a, div, h3, iframe, label, li, option, p, select, ul

from tpath_browser.features.share.address import view_address
from tpath_browser.ui.language import translatable
from tpath_browser.ui.scene import Scene
from tpath_browser.ui.widgets.dialogs import copy_field

LOOPBACK = ("localhost", "127.0.0.1", "::1")
# A sandbox forbids whatever it does not name. Modals include printing.
ALLOWED = "scripts same-origin downloads modals popups popups-to-escape-sandbox"
DOWNLOADS = {
    "offline-lite": translatable("One file for use offline, with the recorded examples"),
    "offline": translatable("A folder for use offline, with the whole model"),
    "scorm-lite": translatable("A SCORM package, with the recorded examples"),
    "scorm": translatable("A SCORM package, with the whole model"),
}


def snippet(scene: Scene, page: str, embed: str | None) -> str:
    return str(
        iframe(
            src=view_address(page, scene.state, embed),
            title=scene.edition.titles.get(scene.language.code) or scene.say("Transformer Path"),
            width="100%",
            height=800,
            style="border:0",
            allow="clipboard-write",
            sandbox=" ".join(f"allow-{name}" for name in ALLOWED.split()),
        )
    )


def share(scene: Scene, page: str, parts: dict[str, str]) -> Node:
    """`parts` are the titles of the parts that can be embedded, by name."""
    link, address = view_address(page, scene.state), urlsplit(page)
    if scene.edition.format == "scorm":
        reason = scene.say("This copy is inside your course, so its address is of no use outside.")
    elif address.scheme not in ("http", "https"):
        reason = scene.say("This copy is a file on your device, so others cannot open its address.")
    else:
        return [
            address.hostname in LOOPBACK
            and p(".notice")[
                scene.say("This address works only on this computer. Publish the site to share it.")
            ],
            copy_field(scene, "share-link", scene.say("Link to this view"), link),
            _embedding(scene, page, parts),
            downloads(scene),
        ]
    advice = scene.say("Add the text below to the address of any copy, and it opens this view.")
    ending = "#" + urlsplit(link).fragment
    return [
        p(".notice")[reason, " ", advice],
        copy_field(scene, "share-link", scene.say("This view"), ending),
        downloads(scene),
    ]


def _embedding(scene: Scene, page: str, parts: dict[str, str]) -> Node:
    chosen = scene.state.embed or scene.state.section or "path"
    choices = {"": scene.say("The whole page"), **parts}
    return [
        h3[scene.say("Embed it in a course page")],
        div(".row")[
            label(for_="share-part")[scene.say("Part to show")],
            select("#share-part.field")[
                [option(value=name, selected=name == chosen)[t] for name, t in choices.items()]
            ],
        ],
        copy_field(
            scene, "share-frame", scene.say("HTML to paste"), snippet(scene, page, chosen), 4
        ),
    ]


def downloads(scene: Scene) -> Node:
    offered = scene.edition.downloads
    links = [
        li[a(href=offered[kind], download=True, target="_blank", rel="noreferrer")[scene.say(name)]]
        for kind, name in DOWNLOADS.items()
        if kind in offered
    ]
    return links and [h3[scene.say("Take a copy")], ul(".downloads")[links]]
