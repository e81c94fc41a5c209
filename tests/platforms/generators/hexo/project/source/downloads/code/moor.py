def moor(barge):
    barge.drop(anchor)
    barge.hang(fenders)
