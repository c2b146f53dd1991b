"""The timeout of every wait for a kernel, a server or a browser.

It only detects a hang, so it is long enough for a heavily loaded machine.
"""

TIMEOUT_SECONDS = 180
TIMEOUT_MILLISECONDS = 1000 * TIMEOUT_SECONDS
