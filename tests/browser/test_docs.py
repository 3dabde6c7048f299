"""The browser of the OpenAPI document."""

from urllib.parse import urlsplit

import pytest

pytestmark = pytest.mark.slow

PREFIX = "/tools/referee"


def test_execute_works_behind_a_sub_path(browser, service):
    def proxy(route):
        path = urlsplit(route.request.url).path
        if not path.startswith(f"{PREFIX}/"):
            return route.fulfill(status=404)
        response = route.fetch(url=service.url + path.removeprefix(PREFIX))
        if path.endswith("/openapi.json"):
            # Drawing every operation takes many seconds, and one is enough.
            spec = response.json()
            return route.fulfill(json=spec | {"paths": {"/healthz": spec["paths"]["/healthz"]}})
        return route.fulfill(response=response)

    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        context.route("**", proxy)
        page = context.new_page()
        page.goto(f"{service.url}{PREFIX}/docs")
        page.locator('[data-path="/healthz"]').click()
        with page.expect_response("**/healthz") as called:
            page.get_by_role("button", name="Execute").click()
        assert (called.value.url, called.value.json()) == (f"{service.url}{PREFIX}/healthz", {"status": "ok"})
