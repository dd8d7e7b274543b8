"""Two browsers at one game: by link, and by mail."""

from playwright.sync_api import expect

from browser.driver import Player

HOSTILE = "<img src=x onerror=alert(1)> &amp;"


class Line:
    """Stands between a page and its WebSocket, and can be cut."""

    def __init__(self, profile):
        self.up = True
        profile.route_web_socket("**/live", self._connect)

    def cut(self):
        self.up = False
        self._socket.close()

    def _connect(self, socket):
        self._socket = socket
        if self.up:
            socket.connect_to_server()
        else:
            socket.on_message(lambda _: socket.close())


def test_a_game_by_link(player, other_profile):
    soviet = player
    soviet.game.get_by_role("button", name="Play by link").click()
    soviet.button("Create the links").click()
    link = soviet.page.get_by_label("Link: German").input_value()
    soviet.button("Take the Soviet seat").click()
    soviet.sit_down()
    line = Line(other_profile)
    german = Player(other_profile.new_page(), soviet.server, link)
    german.sit_down()
    assert german.page.url == soviet.page.url
    expect(german.page.locator(".awaiting")).to_contain_text("the Soviet player, who is here")
    expect(german.button("Hint")).to_be_hidden()

    # The answer to the first attempt is lost, and the second does not act again.
    soviet.page.route("**/play", lambda route: (route.fetch(), route.abort()), times=1)
    soviet.press("supply 41a")
    soviet.expect_errors("ERR_FAILED")
    expect(soviet.page.locator(".refusal")).to_be_hidden()
    supplied = german.page.locator(".log > li", has_text="41st Army turns")
    expect(supplied).to_have_count(1)

    line.cut()
    expect(german.page.locator(".line-down")).to_be_visible()
    soviet.press("done")
    soviet.button("Messages").click()
    soviet.page.get_by_label("Your message").fill(HOSTILE)
    soviet.button("Send").click()
    expect(soviet.page.locator(".talk p")).to_have_text([HOSTILE])
    expect(german.page.locator(".due")).to_have_text("Waiting for Soviet")
    line.up = True
    german.button("Messages 1 new").click()
    expect(german.page.locator(".talk p")).to_have_text([HOSTILE])
    expect(german.page.locator(".tidings .told")).to_contain_text(["The Soviet side keeps"])
    expect(german.page).to_have_title("● Your move · Red God of War: Belyi · Hexside")
    expect(supplied).to_have_count(1)

    soviet.button("Ask to take back").click()
    soviet.click(soviet.button("Ask"))
    german.click(german.button("Consent"))
    expect(soviet.page.locator(".due")).to_have_text("Soviet: your move")
    expect(soviet.page.locator(".log .undone")).to_contain_text(["The Soviet side keeps"])

    german.button("More").click()
    german.button("Resign…").click()
    german.click(german.button("Resign"))
    expect(soviet.page.locator(".victory")).to_contain_text("The German side resigns")
    assert german.errors == []


def test_a_game_by_mail(player, other_profile, tmp_path):
    def write(writer, message):
        writer.button("Write the turn file…").click()
        writer.page.get_by_label("A message").fill(message)
        with writer.page.expect_download() as download:
            writer.button("Save the file").click()
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        return path

    soviet, german = player, Player(other_profile.new_page(), player.server)
    soviet.game.get_by_role("button", name="Play by mail").click()
    soviet.page.get_by_label("Sealed dice").check()
    soviet.button("Begin").click()
    soviet.sit_down()
    soviet.press("supply 41a")
    soviet.press("done")
    first = write(soviet, "Your go")
    expect(soviet.page.locator(".mail-state")).to_contain_text("Waiting for file 2 from German")

    german.page.get_by_label("Turn file").set_input_files(first)
    german.button("Join").click()
    german.sit_down()
    expect(german.page.locator(".tidings")).to_contain_text("41st Army turns")
    german.press("supply xli")
    german.press("done")
    # The chit draw waits for both sides' shares, and is not for a player to enter.
    expect(german.page.locator(".awaiting")).to_contain_text("A sealed roll waits")
    expect(german.page.locator("[data-action]")).to_have_count(0)
    second = write(german, HOSTILE)

    soviet.page.get_by_label("Turn file", exact=True).set_input_files(second)
    expect(soviet.page.locator(".tidings blockquote")).to_have_text(f"German: {HOSTILE}")
    expect(soviet.page.locator(".decision:visible h2")).to_have_text("Movement")
    assert german.errors == []
