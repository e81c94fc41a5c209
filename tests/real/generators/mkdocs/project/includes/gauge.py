def read_gauge(port):
    return float(port.readline())
