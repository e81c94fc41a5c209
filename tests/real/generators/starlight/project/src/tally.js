export const tally = (birds) => birds.length;
