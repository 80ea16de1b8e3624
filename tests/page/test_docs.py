import re

import pytest
from playwright.sync_api import expect

from page.actions import downloaded, upload
from tdfkit_api.endpoints import ENDPOINTS


def open_operation(page, name):
    operation = page.locator(f"#operations-operations-{name}")
    operation.locator(".opblock-summary-control").click()
    return operation


def execute(operation):
    """The cell with the live response."""
    with operation.page.expect_response("**/v1/**") as answered:
        operation.get_by_role("button", name="Execute").click()
    assert answered.value.status == 200, answered.value.text()
    return operation.locator(".live-responses-table tbody")


@pytest.mark.parametrize(
    ("name", "data", "text_format"),
    [
        ("A.FBI", "[UNITINFO]\r\n{\r\nName=Véhicule;\r\n}\r\n".encode("cp1252"), "tdf"),
        ("config.txt", '\ufeffkuid <kuid:1:2>\r\nusername "Véhicule"\r\n'.encode(), "acs"),
    ],
    ids=["windows-1252", "bom"],
)
def test_a_file_goes_to_yaml_and_back_with_the_same_bytes(page, url, name, data, text_format):
    page.goto(f"{url}/docs")
    operation = open_operation(page, "convert")
    file = (name, data)
    for to, sign in (("yaml", ":"), (text_format, "=" if text_format == "tdf" else "<")):
        operation.locator("[data-param-name=to] select").select_option(to)
        operation.locator("input[type=file]").set_input_files(upload(*file))
        result = execute(operation)
        expect(result.locator(".text-result")).to_contain_text(re.compile(f"{sign}.*Véhicule", re.DOTALL))
        file = downloaded(result.get_by_role("link", name="Download file"))
    assert file == (name, data)


def test_every_operation_runs_as_it_stands(page, url):
    page.goto(f"{url}/docs")
    for endpoint in ENDPOINTS:
        operation = open_operation(page, endpoint.name)
        expect(execute(operation)).to_contain_text("200")
        operation.locator(".opblock-summary-control").click()
