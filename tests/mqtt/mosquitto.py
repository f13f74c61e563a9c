"""A real Mosquitto on loopback, and a client that watches all that is published there."""

import getpass
import hashlib
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from base64 import b64encode

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion, MQTTProtocolVersion

PROGRAM = shutil.which("mosquitto", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
LOGIN = "table", 'b\\e"é r 86753091'


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def password_line(user, password, rounds=101):
    """As mosquitto_passwd writes it. A machine may have the broker without that tool."""
    salt = os.urandom(12)
    digest = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, rounds)
    return f"{user}:$7${rounds}${b64encode(salt).decode()}${b64encode(digest).decode()}\n"


class Mosquitto:
    """With a `certificate` it speaks only TLS. With `login`, `topics` are all that it allows."""

    def __init__(
        self, folder, login=False, certificate=None, topics="#", persistent=False, limit=""
    ):
        if not PROGRAM:
            pytest.skip("needs Mosquitto: apt install mosquitto")
        folder.mkdir()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.store, self._config = folder / "mosquitto.db", folder / "mosquitto.conf"
        lines = [
            f"user {getpass.getuser()}",
            f"allow_anonymous {str(not login).lower()}",
            f"persistence {str(persistent).lower()}",
            f"persistence_location {folder}/",
            "set_tcp_nodelay true",
            f"listener {self.port} 127.0.0.1",
            limit,
        ]
        if login:
            (folder / "logins").write_text(password_line(*LOGIN))
            (folder / "acl").write_text(f"user {LOGIN[0]}\ntopic readwrite {topics}\n")
            lines += [f"password_file {folder}/logins", f"acl_file {folder}/acl"]
        if certificate:
            certificate.private_key_and_cert_chain_pem.write_to_path(folder / "broker.pem")
            lines += [f"certfile {folder}/broker.pem", f"keyfile {folder}/broker.pem"]
        self._config.write_text("\n".join(lines) + "\n")
        self.start()

    def start(self):
        self._process = subprocess.Popen([PROGRAM, "-c", self._config], stderr=subprocess.DEVNULL)
        until(self._answers)

    def stop(self):
        """It saves what it holds, if it is persistent."""
        self._process.terminate()
        self._process.wait()

    def kill(self):
        self._process.kill()
        self._process.wait()

    def freeze(self, frozen=True):
        self._process.send_signal(signal.SIGSTOP if frozen else signal.SIGCONT)

    def _answers(self):
        assert self._process.poll() is None, "Mosquitto did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Watcher:
    def __init__(self, broker):
        self.heard = []
        self._client = Client(CallbackAPIVersion.VERSION2, protocol=MQTTProtocolVersion.MQTTv5)
        self._client.on_connect = lambda client, *_: client.subscribe("#", 1)
        self._client.on_message = lambda _, __, message: self.heard.append(message)
        subscribed = []
        self._client.on_subscribe = lambda *_: subscribed.append(True)
        self._client.connect("127.0.0.1", broker.port)
        self._client.loop_start()
        until(lambda: subscribed)

    def on(self, ending):
        return [message for message in list(self.heard) if message.topic.endswith(ending)]

    def latest(self, ending):
        payload = next((message.payload for message in self.on(ending)[::-1]), b"")
        return json.loads(payload) if payload.startswith(b"{") else payload.decode()

    def publish(self, topic, payload, **options):
        payload = json.dumps(payload) if isinstance(payload, dict) else payload
        self._client.publish(topic, payload, 1, True, **options).wait_for_publish(30)

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
