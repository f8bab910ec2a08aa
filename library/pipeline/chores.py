"""What a server does now and then."""

import logging
import threading

from django.conf import settings
from django.db import close_old_connections
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)


def start_chores(stop: threading.Event) -> None:
    """Each runs at once and then at its interval, on a thread of its own so that none holds up another."""
    for name, seconds in settings.CHORES.items():
        threading.Thread(target=_repeat, args=(name, seconds, stop), name=name, daemon=True).start()


def _repeat(name: str, seconds: float, stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            import_string(name)()
        except Exception:
            logger.exception("%s failed", name)
        close_old_connections()
        stop.wait(seconds)
