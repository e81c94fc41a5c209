barge.drop(anchor);
barge.coil(ropes);
barge.hang(fenders);
