from hypothesis import given, settings

from tests.passes import EDITS, IDS, assert_same
from tpath_browser.model.passes import forward
from tpath_browser.sources.manifest import Edition
from tpath_browser.sources.wire.packing import compress, decompress
from tpath_browser.sources.wire.recording import prompt_json, read_prompt, record, replay


@settings(max_examples=60)
@given(IDS, EDITS)
def test_what_an_edit_overwrote_survives_a_file(tiny_weights, ids, edits):
    trace = forward(tiny_weights, ids, edits)
    back = replay(trace.config, ids, decompress(compress(record(trace))))
    assert_same(back.blocks, trace.blocks)
    assert read_prompt(prompt_json(ids, edits)) == (ids, edits)


def test_an_edition_survives_its_json(library_of):
    edition = library_of("tiny").edition
    assert Edition.from_json(edition.to_json()) == edition
