"""Fetches the live model's shards, checks them, and keeps them where the browser allows."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import suppress

import js
from pyodide.ffi import JsException, JsProxy, create_proxy, to_js

from tpath_browser.sources.errors import SourceError
from tpath_browser.sources.manifest import Edition, Shard

_STORAGE_FAULTS = (JsException, AttributeError)  # denied, full, or absent on a plain-http host
_HASH_STEP = 256 * 1024


async def fetch_shard(shard: Shard, model_url: str, on_bytes: Callable[[int], None]) -> JsProxy:
    """The verified shard as a Uint8Array, so that the page's Python never has to hold it."""
    cache = await _open_cache()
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


async def _open_cache() -> JsProxy | None:
    """This site's own cache, cleared of shards that it no longer uses.

    Courses can share an origin, so each folder has a cache of its own.
    """
    edition = Edition.from_json(js.tpath.edition)
    if edition.format == "offline":
        return None  # the shards are on this disk already
    with suppress(*_STORAGE_FAULTS):
        cache = await js.caches.open("tpath-weights " + _in_site("."))
        in_use = {_key(shard) for card in edition.models for shard in card.shards}
        for request in await cache.keys():
            if request.url not in in_use:
                await cache.delete(request)
        return cache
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
    return _in_site(shard.sha256)


def _in_site(path: str) -> str:
    return str(js.URL.new(path, js.location.href).href)


def _file_name(address: str) -> str:
    return address.rpartition("/")[2]


async def downloaded(edition: Edition) -> tuple[str, ...]:
    """The keys of the models whose every shard is in the browser's cache."""
    cards = [card for card in edition.models if card.shards]
    with suppress(*_STORAGE_FAULTS):
        if cards and (cache := await _open_cache()):
            kept = {request.url for request in await cache.keys()}
            return tuple(card.key for card in cards if kept.issuperset(map(_key, card.shards)))
    return ()
