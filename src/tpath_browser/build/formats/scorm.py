"""The manifest that makes a zip a SCORM 1.2 package."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring


def manifest(title: str, paths: Iterable[str]) -> bytes:
    root = Element(
        "manifest",
        {
            "identifier": "transformer-path",
            "version": "1",
            "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
            "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
        },
    )
    metadata = SubElement(root, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"

    organizations = SubElement(root, "organizations", default="course")
    organization = SubElement(organizations, "organization", identifier="course")
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="lesson", identifierref="page")
    SubElement(item, "title").text = title

    resource = SubElement(
        SubElement(root, "resources"),
        "resource",
        {
            "identifier": "page",
            "type": "webcontent",
            "adlcp:scormtype": "sco",
            "href": "index.html",
        },
    )
    for path in paths:
        SubElement(resource, "file", href=path)
    indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "unicode").encode()
