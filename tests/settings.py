import atexit
import os
import shutil
import tempfile

# Tests never touch a real install's data folder.
os.environ["WARDRUM_DATA"] = tempfile.mkdtemp(prefix="wardrum-test-")
atexit.register(shutil.rmtree, os.environ["WARDRUM_DATA"], ignore_errors=True)
# Nor its database, nor its address.
for name in ("DATABASE_URL", "WARDRUM_URL", "WARDRUM_OPEN_SIGN_UP", "WARDRUM_SECRET_KEY"):
    os.environ.pop(name, None)
ON_POSTGRES = os.environ.get("WARDRUM_TEST_ON") == "postgres"
if ON_POSTGRES:
    os.environ["DATABASE_URL"] = os.environ["WARDRUM_TEST_POSTGRES"] + "/wardrum"

from config.settings import *  # noqa: E402, F403

os.environ.pop("DATABASE_URL", None)  # A real server is given a database of its own.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EXTRA_HOSTS = ["testserver"]
SECRET_KEY = "tests"  # The seed of every roll, so that a failure repeats.
