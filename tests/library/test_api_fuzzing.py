"""Schemathesis sends every API operation valid and invalid input. None may give a 500."""

import json
import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from library.accounts.models import ApiToken, User
from library.api import api
from library.catalog.keywords import keyword_at, tag
from library.catalog.models import Collection
from tests.cast import ball, corridor, import_pictures

EXAMPLES = int(os.environ.get("TEST_FUZZ_EXAMPLES", 12))
SCHEMA = schemathesis.openapi.from_dict(json.loads(json.dumps(api.get_openapi_schema(path_prefix="/api/"))))
SCHEMA.config.generation.update(with_security_parameters=False)
# Flickr's operations would call Flickr. They are tested against a stand-in with the other sources.
OPERATIONS = [found.ok() for found in SCHEMA.exclude(path_regex="flickr").get_all_operations()]


def fuzz(operation, base_url, headers):
    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
    def answers(case):
        status = case.call(base_url, headers=headers).status_code
        assert status < 500, case.as_curl_command()
        assert status != 401

    answers()


@pytest.mark.django_db(transaction=True, reset_sequences=True)  # Low ids are the ones that it tries.
def test_no_input_gives_a_server_error(live_server, tmp_path, subtests):
    photos = import_pictures(tmp_path, {"hall.jpg": corridor(), "ball.jpg": ball()})
    tag([photos["hall.jpg"].pk], keyword_at("Hall"))
    Collection.objects.create(name="Best")
    headers = {"Authorization": f"Bearer {ApiToken.issue(User.objects.first_owner())}"}

    for operation in OPERATIONS:
        with subtests.test(operation.label):
            fuzz(operation, live_server.url, headers)
