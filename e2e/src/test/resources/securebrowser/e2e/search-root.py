"""search-root.py SITE PROFILE pipes the password on standard input into "site add --local".

When the login that follows connects, root's JVM is still running, and its memory is searched.
"""
import socket
import subprocess
import sys

site, profile = sys.argv[1:]
password = sys.stdin.buffer.read()


def memory_of(pid):
    with open(f"/proc/{pid}/maps") as maps, open(f"/proc/{pid}/mem", "rb") as memory:
        for span, access, *_ in map(str.split, maps):
            start, end = (int(address, 16) for address in span.split("-"))
            if access.startswith("rw"):
                memory.seek(start)
                yield memory.read(end - start)


with socket.create_server(("127.0.0.1", 0)) as server:
    url = f"http://{site}.localhost:{server.getsockname()[1]}"
    command = ["secure-browser", "site", "add", site, "--url", url, "--local", "--profile", profile]
    root = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=sys.stderr)
    root.stdin.write(b"y\nann\n" + password + b"\n")
    root.stdin.close()
    server.settimeout(300)
    with server.accept()[0]:
        for name, text in ("site name", site.encode()), ("password", password):
            found = any(text in part for part in memory_of(root.pid))
            print(f"{name}: {'found' if found else 'not found'}")
root.wait()
