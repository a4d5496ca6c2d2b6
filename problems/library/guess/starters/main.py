print(500, flush=True)
reply = input()
# Go on until the reply is "correct".
