import dataclasses
from pathlib import Path

import pytest

from tabletop_referee.settings import VARIABLES, BadSetting, Settings
from tests.servers import ROOT


def test_the_defaults_are_local_and_limited():
    settings = Settings.from_env({"PATH": "/bin", "REFEREE_URL": "http://127.0.0.1:8000"})
    assert settings == Settings()
    assert (settings.host, settings.port, settings.session_days, settings.rate_limit) == ("127.0.0.1", 8000, 90, 600)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("HOST", "[::1]", "::1"),
        ("HOST", "::", "::"),
        ("HOST", "referee.internal", "referee.internal"),
        ("PORT", " 9000\r", 9000),
        ("PORT", "", 8000),
        ("RATE_LIMIT", "Off", None),
        ("DATA_DIR", "~/games", Path.home() / "games"),
        (
            "CORS_ORIGINS",
            "https://A.example:443/, http://localhost:3000",
            ("https://a.example", "http://localhost:3000"),
        ),
        ("CORS_ORIGINS", "*", ("*",)),
        ("REDIS_DISPOSABLE", "true", True),
        ("REDIS_DISPOSABLE", "0", False),
        ("LOG_LEVEL", "WARNING", "warning"),
    ],
)
def test_a_setting_is_read_as_people_write_it(name, text, value):
    assert getattr(Settings.from_env({f"REFEREE_{name}": text}), name.lower()) == value


@pytest.mark.parametrize(
    "url",
    [
        "redis://h",
        "rediss://u:p%2F@h:1/2?ssl_ca_certs=/a",
        "unix:///a.sock",
        "redis+cluster://h:1",
        "rediss+cluster://h",
        "redis+sentinel://a:1,b:2/games",
    ],
)
def test_every_kind_of_redis_url_is_kept_as_it_is(url):
    assert Settings.from_env({"REFEREE_REDIS_URL": url}).redis_url == url


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("HOST", "localhost:8000"),
        ("HOST", "http://localhost"),
        ("PORT", "65536"),
        ("PORT", "eighty"),
        ("RELOAD", "maybe"),
        ("PORT", "9" * 5000),
        ("WORKERS", "0"),
        ("SESSION_DAYS", "1.5"),
        ("RATE_LIMIT", "0"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://"),
        ("REDIS_URL", "redis://h/first"),
        ("REDIS_URL", "redis+cluster://h/1"),
        ("REDIS_URL", "unix://relative.sock"),
        ("REDIS_REPLICAS", "1"),
        ("CORS_ORIGINS", "example.com"),
        ("CORS_ORIGINS", "https://*.example.com"),
        ("CORS_ORIGINS", "https://example.com/play"),
        ("LOG_LEVEL", "loud"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_setting_is_named(name, text):
    with pytest.raises(BadSetting, match=f"^REFEREE_{name} "):
        Settings.from_env({f"REFEREE_{name}": text})


@pytest.mark.parametrize(
    ("wrong", "right"),
    [("REFEREE_APIKEY", "API_KEY"), ("REFEREE_REDIS", "REDIS_URL"), ("referee_port", "PORT"), ("REFEREE_Host", "HOST")],
)
def test_a_misspelt_name_gets_the_nearest_right_one(wrong, right):
    with pytest.raises(BadSetting, match=f"{wrong} is not a setting. Did you mean REFEREE_{right}"):
        Settings.from_env({wrong: "1"})


def test_all_faults_are_reported_at_once_without_their_secrets():
    with pytest.raises(BadSetting) as caught:
        Settings.from_env({"REFEREE_API_KEY": "hunter2 x", "REFEREE_REDIS_URL": "redis://:hunter2/x@h"})
    assert [line.split()[0] for line in str(caught.value).splitlines()] == ["REFEREE_API_KEY", "REFEREE_REDIS_URL"]
    assert "hunter2" not in str(caught.value) + repr(Settings(api_key="hunter2", redis_url="redis://:hunter2@h"))


def test_every_setting_can_be_set_and_is_documented():
    assert {field.name for field in dataclasses.fields(Settings)} == set(VARIABLES.values())
    page = (ROOT / "docs" / "operations.md").read_text()
    assert [name for name in VARIABLES if f"| `{name}` |" not in page] == []
