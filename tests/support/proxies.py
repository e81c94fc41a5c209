"""Proxies on loopback. Each leads only to the test sites that it was given, under names that nothing else resolves."""

import select
import socket
import threading
from base64 import b64encode
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Proxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, scheme, ports, login=None):
        """`ports` maps each host's name to the port of its site. `login` is USER:PASSWORD."""
        super().__init__(("127.0.0.1", 0), {"http": _Http, "socks5": _Socks}[scheme])
        self.ports, self.login, self.asked = ports, login, []
        self.address = f"127.0.0.1:{self.server_address[1]}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        with suppress(OSError, ValueError, IndexError):  # A browser opens connections that it never uses.
            self.answer()

    def join(self, host, *, to_client=b"", to_site=b""):
        with socket.create_connection(("127.0.0.1", self.server.ports[host])) as site:
            self.connection.sendall(to_client)
            site.sendall(to_site)
            other = {site: self.connection, self.connection: site}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


class _Http(_Handler):
    def answer(self):
        method, target, _ = self.rfile.readline().decode().split()
        lines = []
        while (line := self.rfile.readline().decode()).strip():
            lines.append(line)
        url = urlsplit(f"//{target}" if method == "CONNECT" else target)
        self.server.asked.append(url.hostname)
        login = self.server.login
        if login and f"Proxy-Authorization: Basic {b64encode(login.encode()).decode()}\r\n" not in lines:
            self.refuse('407 Who\r\nProxy-Authenticate: Basic realm="proxy"')
        elif url.hostname not in self.server.ports:
            self.refuse("502 Unknown")
        elif method == "CONNECT":
            self.join(url.hostname, to_client=b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            headers = "".join(line for line in lines if not line.startswith("Proxy-"))
            path = url._replace(scheme="", netloc="").geturl()
            self.join(url.hostname, to_site=f"{method} {path} HTTP/1.0\r\n{headers}\r\n".encode())

    def refuse(self, status):
        self.wfile.write(f"HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".encode())


class _Socks(_Handler):
    def answer(self):
        self.read(1)
        wanted = 2 if self.server.login else 0
        if wanted not in self.read_counted():
            return self.wfile.write(b"\5\xff")
        self.wfile.write(bytes([5, wanted]))
        if self.server.login:
            self.read(1)
            if b":".join([self.read_counted(), self.read_counted()]).decode() != self.server.login:
                return self.wfile.write(b"\1\1")
            self.wfile.write(b"\1\0")
        is_name = self.read(4)[3] == 3
        host = self.read_counted().decode() if is_name else socket.inet_ntoa(self.read(4))
        self.read(2)
        self.server.asked.append(host)
        if host not in self.server.ports:
            return self.wfile.write(b"\5\4\0\1" + bytes(6))
        return self.join(host, to_client=b"\5\0\0\1" + bytes(6))

    def read(self, count):
        return self.connection.recv(count, socket.MSG_WAITALL)

    def read_counted(self):
        return self.read(self.read(1)[0])
