"""Finding and downloading models, from a server on this machine."""

import hashlib
import io
import os
import ssl
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import certifi
import pooch
import pytest
import requests
import tomli_w

from quizmaster import models, tuned
from quizmaster.cli.main import main
from quizmaster.cli.speech_models import speech_models
from quizmaster.errors import QuizmasterError
from quizmaster.models import PIPER_VOICE, VOSK, WORDING
from quizmaster.tuned import WHISPER, is_whole
from tests.support.needs import need_programs, without_speech_models

REAL_CONVERT = tuned.convert
PARTS = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")


def zipped(*names):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as contents:
        for name in names:
            contents.writestr(name, bytes(100_000))
    return archive.getvalue()


MODEL = zipped(*(f"small/{part}" for part in PARTS))


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.body
        if self.path == "/missing":
            self.send_error(404)
        elif self.path == "/stalled":
            self.server.released.wait()
        elif self.path == "/hangs":
            self.send_response(200)
            self.end_headers()
            self.wfile.write(body[:200_000])
            self.server.released.wait()
        elif self.path.startswith("/ranges"):
            self.send_part(body)
        else:
            self.server.before_sending()
            flawed = {"/cut": body[:-9], "/wrong": body[:-1] + b"?", "/endless": body * 3}
            self.send_response(200)
            self.send_header("Content-Length", str(len(flawed.get(self.path, body))))
            self.end_headers()
            self.wfile.write(flawed.get(self.path, body))

    def send_part(self, body):
        """Drops the line once it has used up the next of the server's allowances."""
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body) - start))
        self.end_headers()
        self.wfile.write(body[start:][: next(self.server.allowances, None)])

    def log_message(self, *_):
        pass


def convert(_kind, folder, *sources):
    """What the server has is no real Whisper. The test command converts the real one."""
    assert all(source.is_file() for source in sources)
    for name in ("config.json", "model.bin", "tokenizer.json", "vocabulary.json"):
        (folder / name).write_text(name)


@pytest.fixture
def serve(monkeypatch, tmp_path):
    """Makes every known file one that a loopback server has, at the given paths."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Mirror)
    server.asked, server.released, server.before_sending = [], threading.Event(), lambda: None
    server.starts, server.allowances = [], iter([])
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def serve(*paths, body=MODEL, certificate=None):
        server.body, scheme = body, "https" if certificate else "http"
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate, f"{certificate}.key")
            accept = server.socket.accept
            server.get_request = lambda: (tls.wrap_socket(accept()[0], server_side=True), ("", 0))
        server.address = f"{scheme}://127.0.0.1:{server.server_port}"
        addresses = [server.address + path if path[0] == "/" else path for path in paths]
        names = {"vosk": "small.zip", "piper": "v.onnx", "piper-config": "v.onnx.json"}
        names |= {"wording": "w.safetensors", "wording-vocabulary": "w.txt"}
        names |= {"whisper": "s.safetensors", "whisper-tokenizer": "s.json"}
        file = {"addresses": addresses, "size": len(body), "licence": ""}
        file["sha256"] = hashlib.sha256(body).hexdigest()
        listing = {key: file | {"name": name} for key, name in names.items()}
        (tmp_path / "checkout").mkdir(exist_ok=True)
        (tmp_path / "checkout/known.toml").write_text(tomli_w.dumps(listing))
        monkeypatch.delenv("QUIZMASTER_OFFLINE", raising=False)
        return server

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("HF_ENDPOINT", raising=False)
    without_speech_models(monkeypatch)
    monkeypatch.setattr(tuned, "convert", convert)
    monkeypatch.setattr(models, "shipped", lambda _: tmp_path / "checkout")
    yield serve
    server.released.set()
    server.shutdown()
    server.server_close()


def test_the_shipped_list_is_complete():
    for key in ("vosk", "piper", "piper-config"):
        file = models.known(key)
        assert len(bytes.fromhex(file.sha256)) == 32
        assert all(a.startswith("https://") and a.endswith(file.name) for a in file.addresses)


def test_a_model_is_downloaded_once_with_plain_progress(serve, capsys):
    server = serve("/good")
    assert VOSK.find() is None
    assert main(["models", "get"]) == main(["models", "get"]) == 0
    printed, complaints = capsys.readouterr()
    assert not complaints
    assert "100% [##########]\n" in printed
    assert not {"\r", "\x1b"} & set(printed)
    assert server.asked == ["/good"] * 5  # Vosk, and two files for each of the others
    assert (VOSK.find() / "am/final.mdl").stat().st_size == 100_000


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/missing", "404"),
        ("/wrong", "checksum"),
        ("/endless", "larger"),
        ("/stalled", "timed out"),
    ],
)
def test_a_broken_download_names_its_cause_and_leaves_nothing(
    serve, home, monkeypatch, path, cause
):
    serve(path)
    if path == "/stalled":
        monkeypatch.setattr(models, "TIMEOUT_SECONDS", 0.1)
    with pytest.raises(QuizmasterError, match=cause):
        VOSK.get(print)
    assert not list((home / "models").iterdir())


def test_a_broken_download_goes_on_for_as_long_as_it_gets_further(serve, home):
    server, chunk = serve("/ranges"), 1 << 16
    server.allowances = iter([chunk, 2 * chunk, 0, chunk])
    with pytest.raises(QuizmasterError, match="cut short"):
        VOSK.get(print)
    assert VOSK.find() is None
    model = VOSK.get(print)
    assert server.starts == [0, chunk, 3 * chunk, 0, chunk]
    assert list((home / "models").iterdir()) == [model]


@pytest.mark.parametrize("name", [".small.zip.part", ".small.zip.download/small.zip"])
@pytest.mark.parametrize("part", [MODEL[:999], b"junk", MODEL + b"?"], ids=["true", "junk", "long"])
def test_whatever_was_left_behind_the_download_ends_whole(serve, home, name, part):
    serve("/good")
    (home / "models" / name).parent.mkdir(parents=True)
    (home / "models" / name).write_bytes(part)
    assert [VOSK.get(print)] == [VOSK.find()] == list((home / "models").iterdir())


def test_a_server_that_always_stops_short_is_given_up(serve):
    server = serve("/cut")
    with pytest.raises(QuizmasterError, match="cut short"):
        VOSK.get(print)
    assert len(server.asked) == 2


def test_a_mirror_of_the_hub_is_asked_first(serve, monkeypatch):
    server = serve("/missing", "https://huggingface.co/maker/models/resolve/main/small.zip")
    monkeypatch.setenv("HF_ENDPOINT", f"{server.address}/hub/")
    VOSK.get(print)
    assert server.asked == ["/hub/maker/models/resolve/main/small.zip"]


@pytest.fixture
def certificate(tmp_path):
    need_programs("openssl")
    pem = tmp_path / "server.pem"
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject]
    subprocess.run(
        [*command, "-keyout", f"{pem}.key", "-out", pem], check=True, capture_output=True
    )
    return pem


def test_a_python_with_no_certificates_of_its_own_trusts_certifis(serve, certificate, monkeypatch):
    server = serve("/good", certificate=certificate)
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(QuizmasterError, match="certificate is not trusted"):
        VOSK.get(print)
    assert certifi.where() == requests.adapters.DEFAULT_CA_BUNDLE_PATH
    monkeypatch.setattr(requests.adapters, "DEFAULT_CA_BUNDLE_PATH", str(certificate))
    assert VOSK.get(print).is_dir() and server.asked == ["/good"]


def test_a_networks_own_certificate_can_be_named(serve, certificate, monkeypatch):
    serve("/good", certificate=certificate)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert VOSK.get(print).is_dir()


def test_a_folder_of_models_serves_any_home(serve, tmp_path, monkeypatch):
    serve("/good")
    model = VOSK.get(print, tmp_path / "stick")
    monkeypatch.setenv("QUIZMASTER_HOME", str(tmp_path / "another"))
    assert VOSK.find() is None
    monkeypatch.setenv("QUIZMASTER_MODELS", str(tmp_path / "stick"))
    assert VOSK.find() == model


def test_the_next_mirror_is_tried(serve):
    serve("/missing", "/endless", "/good")
    assert VOSK.get(print) == VOSK.find()


def test_offline_means_no_request(serve, monkeypatch):
    server = serve("/good")
    monkeypatch.setenv("QUIZMASTER_OFFLINE", "1")
    with pytest.raises(QuizmasterError, match="QUIZMASTER_OFFLINE"):
        VOSK.get(print)
    assert not server.asked


@pytest.mark.parametrize(
    "body",
    [zipped("../escaped"), zipped("small\\..\\..\\escaped"), zipped("small/readme"), b"no zip"],
    ids=["parent", "backslashes", "no model", "no zip"],
)
def test_an_unfit_archive_is_not_installed(serve, home, body):
    serve("/good", body=body)
    with pytest.raises(QuizmasterError, match="Nothing was installed"):
        VOSK.get(print)
    assert [path.name for path in home.rglob("*")] == ["models"]


def test_two_downloads_at_once_both_succeed(serve, home):
    serve("/good").before_sending = threading.Barrier(2, timeout=30).wait
    with ThreadPoolExecutor() as pool:
        results = set(pool.map(VOSK.get, [print, print]))
    assert results == {VOSK.find()} == set((home / "models").iterdir())


def test_a_download_overtaken_just_after_unzipping_succeeds(serve, home, monkeypatch):
    serve("/good")
    unzip = pooch.Unzip.__call__

    def overtaken(*arguments):
        files = unzip(*arguments)
        monkeypatch.setattr(pooch.Unzip, "__call__", unzip)
        VOSK.get(print)
        return files

    monkeypatch.setattr(pooch.Unzip, "__call__", overtaken)
    assert {VOSK.get(print)} == {VOSK.find()} == set((home / "models").iterdir())


def test_two_downloads_of_a_network_at_once_both_succeed(serve, home):
    barrier = threading.Barrier(2, timeout=30)
    server = serve("/good")
    server.before_sending = lambda: len(server.asked) <= 2 and barrier.wait()
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(WORDING.get, [print, print])) == {WORDING.find()}
    assert set(WORDING.find()) == set((home / "models").iterdir())


def test_a_network_is_checked_and_mended_where_it_lies(serve, tmp_path, monkeypatch):
    server = serve("/good")
    weights, _ = WORDING.get(print, tmp_path / "stick")
    weights.write_bytes(bytes(len(MODEL)))
    assert WORDING.get(print)[0].read_bytes() == weights.read_bytes() == MODEL
    monkeypatch.setenv("QUIZMASTER_OFFLINE", "1")
    assert WORDING.get(print)[0] == weights and len(server.asked) == 3


def test_a_download_can_be_read_by_whoever_can_read_other_new_files(serve, tmp_path):
    serve("/good")
    (tmp_path / "other").touch()
    assert WORDING.get(print)[0].stat().st_mode == (tmp_path / "other").stat().st_mode


def test_a_damaged_model_is_named_and_get_mends_it(serve):
    serve("/good")
    model = VOSK.get(print)
    (model / "graph/Gr.fst").write_bytes(b"half")
    with pytest.raises(QuizmasterError, match=r"small.*Gr\.fst is damaged.*models get"):
        VOSK.find()
    assert main(["models", "get"]) == 0
    assert VOSK.find() == model


def test_models_in_a_chosen_folder_are_found_afterwards(serve, tmp_path, monkeypatch, capsys):
    serve("/good")
    monkeypatch.chdir(tmp_path)
    assert main(["models", "get", "--to", "my disk"]) == 0
    assert main(["models", "get", "--voice", "--to", "voices"]) == 0
    monkeypatch.chdir("voices")
    assert VOSK.find() == tmp_path / "my disk/small"
    assert PIPER_VOICE.find()[0] == tmp_path / "voices/v.onnx"
    capsys.readouterr()
    assert main(["models", "list"]) == 0
    assert "my disk" in capsys.readouterr().out


def test_only_the_tuned_whisper_is_kept(serve, home):
    serve("/good")
    assert WHISPER.find() is None
    model = WHISPER.get(print)
    assert list((home / "models").iterdir()) == [model] == [WHISPER.find()]


def test_a_whisper_that_is_here_already_is_tuned_with_no_network(serve, monkeypatch):
    server = serve("/good")
    models.WHISPER_BASE.get(print)
    monkeypatch.setenv("QUIZMASTER_OFFLINE", "1")
    assert speech_models(print, print).whisper == WHISPER.find() is not None
    assert len(server.asked) == 2


def test_get_mends_a_tuned_whisper_with_one_wrong_byte(serve):
    serve("/good")
    model = WHISPER.get(print)
    (model / "model.bin").write_text("model.bim")
    assert not is_whole(model)
    assert main(["models", "get"]) == 0
    assert is_whole(model)


def test_a_conversion_that_fails_keeps_the_download_and_installs_nothing(serve, monkeypatch):
    server = serve("/good")
    monkeypatch.setattr(tuned, "convert", REAL_CONVERT)
    with pytest.raises(QuizmasterError, match="could not be converted"):
        WHISPER.get(print)
    assert WHISPER.find() is None
    monkeypatch.setattr(tuned, "convert", convert)
    assert is_whole(WHISPER.get(print)) and len(server.asked) == 2


def test_a_stick_prepares_a_machine_with_no_network(serve, tmp_path, monkeypatch):
    server, stick = serve("/good"), tmp_path / "stick"
    WHISPER.get(print)
    assert main(["models", "get", "--to", str(stick)]) == 0
    assert len(server.asked) == 5  # Whisper is copied
    for variable, value in (("HOME", tmp_path / "other"), ("MODELS", stick), ("OFFLINE", 1)):
        monkeypatch.setenv(f"QUIZMASTER_{variable}", str(value))
    found = speech_models(pytest.fail, pytest.fail)
    assert {model.parent for model in (*found, *WORDING.find())} == {stick}


def test_a_model_dropped_in_the_checkout_is_found(serve, tmp_path):
    serve("/missing")
    zipfile.ZipFile(io.BytesIO(MODEL)).extractall(tmp_path / "checkout")
    (tmp_path / "checkout/small").rename(tmp_path / "checkout/mine")
    assert VOSK.find() == tmp_path / "checkout/mine"


@pytest.mark.parametrize(("name", "cause"), [("nowhere", "does not exist"), (".", "is missing")])
def test_a_wrong_variable_is_named(monkeypatch, tmp_path, name, cause):
    monkeypatch.setenv("QUIZMASTER_VOSK_MODEL", str(tmp_path / name))
    with pytest.raises(QuizmasterError, match=f"QUIZMASTER_VOSK_MODEL.*{cause}"):
        VOSK.find()


def test_a_place_that_cannot_be_written_is_named(serve, tmp_path):
    serve("/good")
    (tmp_path / "file").touch()
    assert main(["models", "get", "--to", str(tmp_path / "file")]) == 2
    with pytest.raises(QuizmasterError, match=r"Could not save.*--to"):
        VOSK.get(print, tmp_path / "file/below")


@pytest.fixture
def scanner(monkeypatch):
    """Refuses one rename for each item in the list."""
    refusals = []

    def guarded(real):
        def rename(path, target):
            if refusals:
                raise PermissionError(refusals.pop(), "Access is denied", str(path))
            return real(path, target)

        return rename

    for name in ("rename", "replace"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
    monkeypatch.setattr(models.time, "sleep", lambda _: None)
    return refusals


@pytest.mark.parametrize("model", [VOSK, PIPER_VOICE])
def test_a_virus_scanner_is_waited_for(serve, scanner, model):
    serve("/good")
    scanner += [13] * 6
    assert model.get(print) == model.find() and not scanner


@pytest.mark.parametrize(("model", "files"), [(VOSK, 1), (PIPER_VOICE, 2)])
def test_a_scanner_that_holds_on_costs_no_second_download(serve, scanner, home, model, files):
    server = serve("/good")
    scanner += [13] * 1000
    with pytest.raises(QuizmasterError, match="virus scanner"):
        model.get(print)
    assert model.find() is None
    scanner.clear()
    assert model.get(print) == model.find()
    assert len(server.asked) == files and not list((home / "models").glob(".*"))


def test_a_scanner_that_holds_poochs_own_file_costs_no_second_download(serve, home, monkeypatch):
    server = serve("/good")

    def guarded(real):
        def change(path, *others, **options):
            if os.fspath(path).startswith(draft) and Path(path).stat().st_size:
                raise PermissionError(13, "Access is denied", path)
            return real(path, *others, **options)

        return change

    draft = str(home.resolve() / "models/.small.zip.download/tmp")
    for name in ("rename", "unlink", "remove"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    assert VOSK.get(print) == VOSK.find() and len(server.asked) == 1


DOWNLOADS = """
import pathlib, sys
from quizmaster import models, tuned
models.shipped = lambda _: pathlib.Path(sys.argv[1])
models.VOSK.get(print)
"""


def test_a_download_that_is_killed_leaves_no_file(serve, home, tmp_path):
    serve("/hangs")
    command = [sys.executable, "-u", "-c", DOWNLOADS, tmp_path / "checkout"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as program:
        assert any(line.startswith("30%") for line in program.stdout)
        program.kill()
    assert not list(filter(Path.is_file, home.rglob("*")))
    serve("/good")
    assert [VOSK.get(print)] == list((home / "models").iterdir())


def test_leftovers_go_although_the_model_is_whole(serve, home):
    serve("/good")
    model = VOSK.get(print)
    (home / "models/.small.zip.part").write_bytes(MODEL[:999])
    (home / "models/.small.zip.download/half unzipped").mkdir(parents=True)
    assert [VOSK.get(print)] == [model] == list((home / "models").iterdir())
