import io
import re

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import segmentation as seg
from benchmarks.slow_link import slow_link
from server.images.decode import decode
from tests.browser.clips import EVEN, FRAME_INDEX, UNEVEN, write_clip
from tests.browser.live.reader import LIVE_VIEW

# A camera that shows a red square, which the test can move, on the left of a grey ground.
DRAWN_CAMERA = """
  window.square = 40;
  window.tracks = [];
  navigator.mediaDevices.enumerateDevices = async () => ["user", "environment"].map(
    (side) => ({ kind: "videoinput", deviceId: side, label: `${side} camera` }));
  navigator.mediaDevices.getUserMedia = async ({ video }) => {
    if (tracks.some((track) => track.readyState === "live")) {
      throw new DOMException("one at a time", "NotReadableError");
    }
    const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 240 });
    const context = canvas.getContext("2d");
    setInterval(() => {
      context.fillStyle = "#888";
      context.fillRect(0, 0, 320, 240);
      context.fillStyle = "#d00";
      context.fillRect(square, 80, 80, 80);
    }, 50);
    const stream = canvas.captureStream();
    const side = video.deviceId?.exact ?? video.facingMode;
    tracks.push(Object.assign(stream.getTracks()[0], {
      getSettings: () => ({ deviceId: side, facingMode: side }),
    }));
    return stream;
  };
"""


def start_camera(reader, url="/?sample=coffee"):
    reader.visit(url).press("Start camera")
    reader.until("shown.name === 'Camera'")


def frames_in_a_moment(reader):
    before = len(reader.sent)
    reader.page.wait_for_timeout(400)
    return len(reader.sent) - before


def test_the_camera_is_segmented_live_and_a_capture_is_exact(reader, page):
    start_camera(reader, "/?size=320x240")
    expect(reader.part("rate")).to_have_text(re.compile(r"\d+"))
    expect(reader.part("note")).to_contain_text("Scale k 150, Minimum size 12 px")
    reader.slider("Scale k").press("End")
    reader.until("shown.values.k === 5000")
    sent, frame, values, runs = reader.shown("""[
      [...await shown.input.bytes()], [...await shown.frame.bytes()], shown.values,
      [[...shown.map.runs.values], [...shown.map.runs.lengths]]]""")
    pixels = decode(bytes(sent)).pixels
    assert np.array_equal(np.repeat(*runs), seg.felzenszwalb(pixels, **values).labels.ravel())
    with Image.open(io.BytesIO(bytes(frame))) as lossless:
        assert lossless.format == "PNG"
        assert 0 < np.abs(np.asarray(lossless.convert("RGB"), int) - pixels).mean() < 5


def test_nothing_is_sent_while_paused_hidden_or_off_screen(reader, page):
    page.add_init_script(DRAWN_CAMERA)
    start_camera(reader)
    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    scroll = "(away) => { document.body.style.paddingBottom = '200vh'; scrollTo(0, away * 900) }"
    pause = f"async (paused) => {LIVE_VIEW}[paused ? 'pause' : 'resume']()"
    for switch in (hide, scroll, pause):
        page.evaluate(switch, True)
        assert any(frames_in_a_moment(reader) == 0 for _ in range(20))
        page.evaluate(switch, False)
        assert any(frames_in_a_moment(reader) > 1 for _ in range(50))


def test_only_the_front_camera_is_mirrored_and_stop_releases_it(reader, page):
    page.add_init_script(DRAWN_CAMERA)
    start_camera(reader)
    assert reader.colour_at(0.75, 0.5)[1] < 40 < reader.colour_at(0.25, 0.5)[1]
    reader.press("Switch between front and back cameras")
    reader.until("shown.map.colours[3 * shown.map.labelAt(80, 120) + 1] < 40")
    expect(reader.part("devices")).to_have_value("environment")
    reader.part("devices").select_option("user")
    reader.until("shown.map.colours[3 * shown.map.labelAt(240, 120) + 1] < 40")
    reader.press("Stop camera")
    assert page.evaluate("tracks.map((track) => track.readyState)") == ["ended"] * 3
    reader.until("shown.sample === 'coffee'")


@pytest.mark.parametrize(("url", "steady"), [("/", True), ("/?k=200", False)])
def test_steady_is_on_unless_a_link_leaves_it_out(reader, page, url, steady):
    page.add_init_script(DRAWN_CAMERA)
    start_camera(reader, url)
    assert reader.shown("shown.steady") == steady
    reader.part("root").get_by_role("radio", name="Distinct colours").check()
    expect(page).to_have_url(re.compile("view=distinct"))
    start_camera(reader, page.url)
    expect(page.get_by_role("switch", name="Steady")).to_be_checked(checked=steady)


@pytest.mark.parametrize("ending", ["Stop and save the clip", "Stop camera"])
def test_record_saves_the_painted_view_as_a_clip(reader, page, ending):
    page.add_init_script(DRAWN_CAMERA)
    start_camera(reader, "/?view=distinct&steady=true")
    colour = reader.colour_at(0.75, 0.5)
    reader.press("Record")
    page.wait_for_timeout(700)
    reader.part("root").get_by_role("radio", name="Mean colour").check()
    page.wait_for_timeout(700)
    with page.expect_download() as saved:
        reader.press(ending)
    assert re.fullmatch(r"Camera-regions\.(mp4|webm)", saved.value.suggested_filename)
    with av.open(saved.value.path()) as clip:
        first, *_, last = (frame.to_ndarray(format="rgb24") for frame in clip.decode(video=0))
    assert first.shape == last.shape == (480, 640, 3)
    assert first[240, 480] == pytest.approx(colour, abs=25)
    assert last[240, 480] == pytest.approx([221, 0, 0], abs=25)
    expect(reader.part("record")).to_have_attribute("aria-label", "Record")


def test_a_steady_region_keeps_its_colour_and_is_followed(reader, page):
    page.add_init_script(DRAWN_CAMERA)
    start_camera(reader, "/?view=distinct")
    page.get_by_role("switch", name="Steady").check()
    reader.until("shown.steady")
    reader.point_at(0.84, 0.5, click=True)  # The square is about to move away from here.
    page.mouse.move(0, 0)
    colour = reader.colour_at(0.75, 0.5)
    page.evaluate("square += 16")
    reader.until("shown.map.colours[3 * shown.map.labelAt(0.84 * 320, 120) + 1] > 100")
    expect(reader.part("tag")).to_have_text(re.compile(r"#d.0.0. · following"))
    assert reader.colour_at(0.75, 0.5) == colour


def test_a_busy_camera_is_explained_and_can_be_tried_again(reader, page):
    page.add_init_script(f"{DRAWN_CAMERA} tracks.push({{ readyState: 'live' }})")
    reader.visit().press("Start camera")
    expect(reader.part("problem")).to_contain_text("busy")
    expect(reader.part("camera")).to_have_text("Start camera")
    page.evaluate("tracks.pop()")
    reader.press("Try again")
    reader.until("shown.name === 'Camera'")


def test_an_unplugged_camera_can_be_tried_again(reader, page):
    page.add_init_script(DRAWN_CAMERA)
    start_camera(reader)
    page.evaluate("tracks[0].dispatchEvent(new Event('ended'))")
    expect(reader.part("problem")).to_contain_text("unplugged")
    reader.press("Try again")
    reader.until("shown.name === 'Camera'")


def test_a_camera_that_is_granted_too_late_is_released(reader, page):
    page.add_init_script(f"""{DRAWN_CAMERA}
      const ask = navigator.mediaDevices.getUserMedia;
      navigator.mediaDevices.getUserMedia = (wish) =>
        new Promise((give) => window.grant = async () => give(await ask(wish)));""")
    reader.visit().press("Start camera")
    expect(reader.part("status")).to_contain_text("Waiting for the camera")
    reader.press("Stop camera")
    page.evaluate("grant()")
    assert page.evaluate("tracks[0].readyState") == "ended"


@pytest.mark.parametrize("starts", [EVEN, UNEVEN], ids=["even", "uneven"])
def test_a_video_pauses_and_steps_frame_by_frame(reader, tmp_path, starts):
    path = write_clip(tmp_path / "ramp.webm", starts)
    reader.visit("/?sigma=0&min_size=0").open(path.name, path.read_bytes(), "video/webm")
    reader.until("shown.name === 'ramp.webm'")
    reader.press("Pause")
    reader.slider("Position").press("Home")
    reader.until(f"{FRAME_INDEX} === 0")
    for button, index in [*(("Next", at) for at in (1, 2, 3, 4)), ("Previous", 3), ("Previous", 2)]:
        reader.press(f"{button} frame")
        reader.until(f"{FRAME_INDEX} === {index}")
    reader.slider("Scale k").press("Home")
    reader.until(f"shown.values.k === 0 && {FRAME_INDEX} === 2")


def test_a_recording_made_in_a_browser_can_be_sought_and_the_thumb_holds_it(reader, page):
    page.add_init_script(DRAWN_CAMERA)
    recording = reader.visit().page.evaluate("""async () => {
      const recorder = new MediaRecorder(await navigator.mediaDevices.getUserMedia({ video: {} }));
      const parts = [];
      await new Promise((enough) => {
        recorder.ondataavailable = ({ data }) => data.size && parts.push(data) === 8 && enough();
        recorder.start(200);
      });
      return [...await new Blob(parts).bytes()];
    }""")
    reader.open("recorded.webm", bytes(recording), "video/webm")
    reader.until("shown.name === 'recorded.webm'")
    assert page.locator("video").evaluate("(video) => video.duration > 1 && video.duration < 60")
    position = reader.slider("Position")
    position.hover()
    page.mouse.down()
    expect(reader.part("pause")).to_have_accessible_name("Play")
    share = page.locator("video").evaluate("(video) => video.currentTime / video.duration")
    assert share == pytest.approx(0.5, abs=0.05)
    page.mouse.up()
    expect(reader.part("pause")).to_have_accessible_name("Pause")


def test_a_lone_camera_that_is_slow_to_segment_does_not_blame_a_crowd(reader):
    start_camera(reader, "/?size=1920x1080&method=multiscale")
    expect(reader.part("note")).to_contain_text("this method manages about")


def test_a_double_click_starts_the_camera(reader):
    reader.visit().part("camera").dblclick()
    reader.until("shown.name === 'Camera'")


def test_a_slow_link_steps_down_and_says_so(reader, site):
    with slow_link(site.port, 5e6, 0.16) as port:
        start_camera(reader, f"http://127.0.0.1:{port}/")
        expect(reader.part("note")).to_contain_text("stepped down to 320 × 240")
        reader.page.get_by_role("combobox", name="Frame size").select_option("640x480")
        reader.until("shown.map.width === 640 && shown.values.k === 300")


def test_the_data_saver_sends_few_small_frames(reader, page):
    start_camera(reader, "/?saver=true")
    before = len(reader.sent), page.evaluate("performance.now()")
    expect(reader.part("data-name")).to_contain_text("kB/s")
    page.wait_for_timeout(1000)
    frames, seconds = (
        len(reader.sent) - before[0],
        (page.evaluate("performance.now()") - before[1]) / 1000,
    )
    assert frames <= 8 * seconds + 3
    assert decode(reader.sent[-1][1]).pixels.shape == (240, 320, 3)
