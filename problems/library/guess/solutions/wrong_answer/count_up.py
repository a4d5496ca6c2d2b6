# It crashes when the judge hangs up, but the judge's rejection came first.
for guess in range(1, 1001):
    print(guess, flush=True)
    if input() == "correct":
        break
