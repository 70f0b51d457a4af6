"""Fetches the live model's shards, checks them, and keeps them where the browser allows."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import suppress

import js
from pyodide.ffi import JsException, JsProxy, create_proxy, to_js

from tpath_browser.sources.errors import SourceError
from tpath_browser.sources.manifest import Edition, ModelCard, Shard

_STORAGE_FAULTS = (JsException, AttributeError)  # denied, full, or absent on a plain-http host
_CACHE_PREFIX = "tpath-weights "
_OTHER_MODELS_KEPT = 2  # of other courses on this origin, or of earlier builds
_HASH_STEP = 256 * 1024


async def fetch_shard(
    card: ModelCard, shard: Shard, model_url: str, on_bytes: Callable[[int], None]
) -> JsProxy:
    """The verified shard as a Uint8Array, so that the page's Python never has to hold it."""
    cache = await _open_cache(card)
    data = await _recall(cache, shard)
    if data is not None:
        on_bytes(shard.size)
        return data
    data = await _download(model_url + shard.path, on_bytes)
    if not await _is_intact(data, shard):
        # The browser's own HTTP cache may be what holds the bad copy.
        js.tpath.distrust(model_url + shard.path)
        is_page = data.subarray(0, 512).to_bytes().lower().find(b"<html") >= 0
        raise SourceError("login" if is_page else "corrupt", _file_name(shard.path))
    await _keep(cache, shard, data)
    return data


async def _download(address: str, on_bytes: Callable[[int], None]) -> JsProxy:
    request = js.AbortController.new()
    report = create_proxy(on_bytes)
    try:
        return await js.tpath.read(address, to_js({"signal": request.signal, "onBytes": report}))
    except JsException as error:
        raise SourceError(getattr(error, "fault", "corrupt"), _file_name(address)) from error
    finally:
        request.abort()  # ends the transfer when the task is cancelled
        report.destroy()


async def _is_intact(data: JsProxy, shard: Shard) -> bool:
    return data.length == shard.size and await _sha256(data) == shard.sha256


async def _sha256(data: JsProxy) -> str:
    if getattr(js.crypto, "subtle", None):
        return str((await js.crypto.subtle.digest("SHA-256", data)).to_bytes().hex())
    digest = hashlib.sha256()  # a plain-http host has no crypto.subtle
    for start in range(0, data.length, _HASH_STEP):
        digest.update(data.subarray(start, start + _HASH_STEP).to_bytes())
        await asyncio.sleep(0)
    return digest.hexdigest()


def _cache_name(card: ModelCard) -> str:
    """By content and not by folder: each upload to Moodle has a new path."""
    sums = "".join(shard.sha256 for shard in card.shards)
    return _CACHE_PREFIX + hashlib.sha256(sums.encode()).hexdigest()


async def _open_cache(card: ModelCard) -> JsProxy | None:
    """The model's own. The oldest of the models that this edition lacks make room for it."""
    edition = Edition.from_json(js.tpath.edition)
    if edition.format == "offline":
        return None  # the shards are on this disk already
    with suppress(*_STORAGE_FAULTS):
        own = set(map(_cache_name, edition.models))
        others = [n for n in await js.caches.keys() if n.startswith(_CACHE_PREFIX) and n not in own]
        for name in others[:-_OTHER_MODELS_KEPT]:
            await js.caches.delete(name)
        return await js.caches.open(_cache_name(card))
    return None


async def _recall(cache: JsProxy | None, shard: Shard) -> JsProxy | None:
    with suppress(*_STORAGE_FAULTS):
        if cache is not None and (response := await cache.match(_key(shard))):
            data = js.Uint8Array.new(await response.arrayBuffer())
            if await _is_intact(data, shard):
                return data
    return None


async def _keep(cache: JsProxy | None, shard: Shard, data: JsProxy) -> None:
    with suppress(*_STORAGE_FAULTS):
        if cache is not None:
            await cache.put(_key(shard), js.Response.new(data))


def _key(shard: Shard) -> str:
    return str(js.URL.new("/" + shard.sha256, js.location.href).href)


def _file_name(address: str) -> str:
    return address.rpartition("/")[2]


async def downloaded(edition: Edition) -> tuple[str, ...]:
    """The keys of the models whose every shard is in the browser's cache."""
    whole = []
    with suppress(*_STORAGE_FAULTS):
        for card in edition.models:
            if card.shards and await js.caches.has(name := _cache_name(card)):
                kept = {request.url for request in await (await js.caches.open(name)).keys()}
                whole += [card.key] * kept.issuperset(map(_key, card.shards))
    return tuple(whole)
