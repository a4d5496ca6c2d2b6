"""Pattern matching and exceptions: a small stack machine that hashes in 64 bits."""


class Jump(Exception):
    pass


def execute(instruction, stack):
    match instruction:
        case ("push", value):
            stack.append(value)
        case ("mix", factor):
            stack.append((stack.pop() ^ stack.pop()) * factor & 0xFFFF_FFFF_FFFF_FFFF)
        case ("rotate", bits):
            stack[-1] = stack[-1] >> bits | stack[-1] % (1 << bits) << 64 - bits
        case ("jump", place):
            raise Jump(place)


program = [("push", 0x9E37), ("mix", 0x100_0000_01B3), ("rotate", 13), ("jump", 0)]
stack, counter = [1], 0
for _ in range(640_000):
    try:
        execute(program[counter], stack)
        counter += 1
    except Jump as jump:
        (counter,) = jump.args
print(stack)
