import asyncio


async def worker(name, queue):
    while (item := await queue.get()) is not None:
        await asyncio.sleep(0)
        print(name, item)


async def main():
    queue = asyncio.Queue()
    async with asyncio.TaskGroup() as group:
        for name in "ab":
            group.create_task(worker(name, queue))
        for item in (1, 2, 3, None, None):
            await queue.put(item)
    print(await asyncio.gather(asyncio.sleep(0.02, "late"), asyncio.sleep(0.01, "early")))
    await asyncio.wait_for(asyncio.Event().wait(), 0.01)


try:
    asyncio.run(main())
except TimeoutError:
    print("timed out")
