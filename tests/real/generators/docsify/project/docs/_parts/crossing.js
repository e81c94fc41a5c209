const tide = readGauge();
/// [safe]
const isSafe = tide < 2.1;
/// [safe]
/// [nothing]
/// [nothing]
