"""How the operator's commands reach the service's store, whether or not the service is running."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.server.embedded_redis import CannotStart, embedded_redis, find_server, url_if_running
from tabletop_referee.sessions.backup import BadBackup
from tabletop_referee.sessions.store import Store
from tabletop_referee.settings import BadSetting, Settings


@contextmanager
def opened_store(*, may_be_unfit: bool = False, may_be_new: bool = False) -> Iterator[Store]:
    """The store that the REFEREE_* settings name."""
    logging.basicConfig(format="%(message)s")
    try:
        with ExitStack() as stack:
            settings = Settings.from_env()
            url = settings.redis_url or url_if_running(settings.data_dir)
            if not url:
                if not (may_be_new or (settings.data_dir / "redis").is_dir()):
                    advice = "Set REFEREE_DATA_DIR or REFEREE_REDIS_URL as for the service."
                    raise CannotStart(f"{settings.data_dir.absolute()} holds no sessions. {advice}")
                url = stack.enter_context(embedded_redis(redis_server(), settings.data_dir))
            yield Store(
                url,
                replicas=settings.redis_replicas,
                days=settings.session_days,
                is_disposable=settings.redis_disposable or may_be_unfit,
                is_serving=False,
            )
    except Refusal as refusal:
        raise click.ClickException(refusal.detail) from None
    except (BadBackup, BadSetting, CannotStart, OSError) as fault:
        raise click.ClickException(str(fault)) from None


def redis_server() -> str:
    if server := find_server():
        return server
    raise CannotStart("There is no redis-server on the PATH to read the data.")
