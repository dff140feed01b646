import asyncio

from app.inference.local import SpareTimeEmbedder


async def test_work_that_can_wait_gives_way_until_it_is_awaited(semantic):
    model = semantic.runtime.embedding.embedder
    spare = SpareTimeEmbedder(model)
    await model.embed(["Someone else's query"], urgent=True)
    calls = model.calls
    waiting = asyncio.ensure_future(spare.embed(["Can wait"]))
    await asyncio.sleep(0)
    assert model.calls == calls
    spare.awaited = True
    assert (await waiting).shape == (1, model.dimensions)
