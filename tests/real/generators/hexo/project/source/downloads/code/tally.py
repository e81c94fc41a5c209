sacks = count(barge)
print(sacks)
