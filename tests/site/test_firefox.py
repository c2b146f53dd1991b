"""Sliders, search and printing in Firefox. `make firefox` runs these; `make test` does not."""

import base64
import io
import shutil

import pytest
from pypdf import PdfReader

from tools.notebooks.figure_markup import FRAME, SLIDER
from tools.timeouts import TIMEOUT_SECONDS

webdriver = pytest.importorskip("selenium.webdriver", reason="run `make firefox`")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait

CSS = "css selector"
SHOWS_SELECTED_FRAME = f"""
  const [slider] = arguments;
  const stops = [...slider.querySelectorAll('input')].map((input, i) => i + ':' + input.value);
  return [...slider.querySelectorAll('img{FRAME}')].every(layer =>
    layer.dataset.frame.split(' ').every(stop => stops.includes(stop))
      ? layer.checkVisibility() && layer.naturalWidth > 0
      : !layer.checkVisibility());
"""


class GeckodriverService(webdriver.FirefoxService):
    def send_remote_shutdown_command(self):
        """Do nothing: geckodriver answers with status 405, and Selenium leaks the response."""


@pytest.fixture(scope="module")
def driver():
    firefox_path = shutil.which("firefox") or shutil.which("firefox-esr")
    driver_path = shutil.which("geckodriver")
    if not (firefox_path and driver_path):
        pytest.skip("Put firefox and geckodriver on the PATH; conda-forge has both.")
    options = webdriver.FirefoxOptions()
    options.binary_location = firefox_path
    options.add_argument("--headless")
    with webdriver.Firefox(options, GeckodriverService(driver_path)) as driver:
        driver.implicitly_wait(TIMEOUT_SECONDS)
        yield driver


def wait_until(driver, condition):
    WebDriverWait(driver, TIMEOUT_SECONDS, 0.05).until(lambda _: condition())


def press_key(driver, slider, control, key):
    control.send_keys(key)
    wait_until(driver, lambda: driver.execute_script(SHOWS_SELECTED_FRAME, slider))


def extract_printed_text(driver):
    pdf = PdfReader(io.BytesIO(base64.b64decode(driver.print_page())))
    return "".join("".join(page.extract_text() for page in pdf.pages).split())


def test_each_slider_of_a_chapter_follows_the_keyboard(driver, site_url):
    driver.get(f"{site_url}book/04-random-threshold.html")
    for slider in driver.find_elements(CSS, SLIDER):
        for control in slider.find_elements(CSS, "input"):
            press_key(driver, slider, control, webdriver.Keys.HOME)
            first_readout = control.get_attribute("aria-valuetext")
            press_key(driver, slider, control, webdriver.Keys.END)
            assert control.get_attribute("aria-valuetext") != first_readout


def test_a_search_result_opens_its_section(driver, site_url):
    driver.get(f"{site_url}search.html?q=Tonelli")
    driver.find_element(CSS, "ul.search a[href$='#straightening-the-region']").click()
    match = driver.find_element(CSS, "#straightening-the-region .highlighted")
    assert match.text == "Tonelli"


def test_a_printout_shows_the_selected_frame(driver, site_url):
    driver.get(f"{site_url}book/look-up.html")
    slider = driver.find_element(CSS, SLIDER)
    auc, prevalence = slider.find_elements(CSS, "input")
    press_key(driver, slider, auc, 7 * webdriver.Keys.RIGHT)
    press_key(driver, slider, prevalence, webdriver.Keys.HOME)
    text = extract_printed_text(driver)
    assert "AUC0.87,prevalence0.01%" in text and "AUC0.80" not in text
    assert "0.99995" in text  # a tick of the selected layer


def test_a_printout_has_the_solutions_and_no_plotting_code(driver, site_url):
    driver.get(f"{site_url}book/06-ties.html")
    text = extract_printed_text(driver)
    assert "Halfcreditgives" in text and "ax.fill" not in text
