from itertools import pairwise


def travel_times(numbers: list[int]) -> dict[tuple[str, str], int]:
    """Returns the fastest road between each two towns, by their names as a student writes them."""
    times: dict[tuple[str, str], int] = {}
    for a, b, time in zip(numbers[0::3], numbers[1::3], numbers[2::3], strict=True):
        for road in (str(a), str(b)), (str(b), str(a)):
            times[road] = min(time, times.get(road, time))
    return times


def check(stdin: str, stdout: str, answer: str) -> bool | dict[str, object]:
    n, _, *roads = map(int, stdin.split())
    best = answer.split()[0]
    # The output stays text, so that no garbage in it can make int() raise.
    words = stdout.split()
    if words[:1] != [best]:
        return {"score": 0, "message": "The first line is not the least time."}
    route = words[1:]
    if best == "-1":
        return not route

    times = travel_times(roads)
    if route[:1] != ["1"] or route[-1] != str(n):
        fault = "does not lead from the first town to the last"
    elif not all(road in times for road in pairwise(route)):
        fault = "takes a road that does not exist"
    elif sum(times[road] for road in pairwise(route)) != int(best):
        fault = "takes longer than that"
    else:
        return True
    return {"score": 0.5, "message": f"The time is right, but the route {fault}."}
