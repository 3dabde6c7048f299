"""openapi-generator takes openapi.yaml as it is, and the Go, Java and Python clients that it makes play."""

import os
import shutil
import sys
from importlib.resources import files

import pytest

from tests.clients.tools import HERE, SPEC, run

pytestmark = pytest.mark.slow

# These start a short-lived JVM in about half the time.
QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
PLAYED = ["dice: true game-ended", "keeps a later field: true", "session: true true"]


def jar():
    """Found late, since the quick tests collect this file without the generator installed."""
    return files("openapi_generator_cli") / "openapi-generator.jar"


def generate(language, folder, *flags):
    run("java", *QUICK_JVM, "-jar", jar(), "generate", "-i", SPEC, "-g", language, "-o", folder, *flags)


def test_a_go_client_plays(service, tmp_path):
    # With no flag it needs gopkg.in/validator.v2 2.0, and Debian's is years older.
    generate("go", tmp_path / "src/referee", "--additional-properties", "useOneOfDiscriminatorLookup=true")
    shutil.copy(HERE / "players/play.go", tmp_path)
    # Debian's packages, in place of modules from the network.
    debian = {"GO111MODULE": "off", "GOPATH": f"{tmp_path}:/usr/share/gocode", "GOCACHE": tmp_path / "cache"}
    run("go", "build", "-gcflags=-N -l", "play.go", cwd=tmp_path, CGO_ENABLED=0, **debian)
    assert run(tmp_path / "play", service.url).splitlines() == PLAYED


def test_a_java_client_plays(service, tmp_path):
    # The default HTTP library needs packages that Debian lacks. This one needs Jackson, which the generator's jar has.
    generate("java", tmp_path, "--library", "native", "--additional-properties", "openApiNullable=false")
    path = os.pathsep.join(map(str, [tmp_path / "classes", jar(), "/usr/share/java/geronimo-annotation-1.3-spec.jar"]))
    sources = ["-sourcepath", tmp_path / "src/main/java", HERE / "players/Play.java"]
    run("javac", *(f"-J{flag}" for flag in QUICK_JVM), "-proc:none", "-cp", path, "-d", tmp_path / "classes", *sources)
    assert run("java", *QUICK_JVM, "-cp", path, "Play", service.url).splitlines() == PLAYED


def test_a_python_client_plays(service, tmp_path):
    generate("python", tmp_path)
    assert run(sys.executable, HERE / "players/play.py", service.url, PYTHONPATH=tmp_path).splitlines() == PLAYED


@pytest.mark.parametrize(
    ("language", "model", "line"),
    [
        ("java", "**/ChopperNewRequest.java", "private List<IntegerOrString> rolls;"),
        ("rust", "**/chopper_move_action.rs", '#[serde(rename = "type", default)]'),
        ("csharp", "**/ChopperAction.cs", "public ChopperAction(ChopperMoveAction chopperMoveAction"),
        ("typescript-fetch", "**/ChopperAction.ts", "case 'move':"),
    ],
)
def test_a_client_is_generated_with_no_flags(tmp_path, language, model, line):
    generate(language, tmp_path)
    (source,) = tmp_path.glob(model)
    assert line in source.read_text()
