SCALE = 3


def read_level(gauge):
    raw = gauge.sample()
    return raw * SCALE
