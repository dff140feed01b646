import pytest

from app.credentials import login_file, read_login


def test_logging_out_and_in(cli):
    cli.run("logout")
    assert "banz login" in cli.fails("memory list", exits=5)
    assert not cli.json("memory status", exits=5)["logged_in"]
    assert cli.name in cli.out(f"login {cli.url}/", stdin=f"{cli.login.token}\r\n")
    assert read_login() == cli.login
    assert login_file().stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("token", ["wrong", "令牌"])
def test_a_wrong_token_leaves_the_login_alone(cli, token):
    cli.fails(f"login {cli.url} --token {token}", exits=5)
    assert read_login() == cli.login


@pytest.mark.parametrize("url", ["localhost:8765", "ftp://127.0.0.1", "http://", "http://[bad"])
def test_an_address_that_is_none_is_explained(cli, url):
    assert "looks like" in cli.fails(f"login {url} --token x", exits=2)


def test_variables_replace_the_stored_login(cli, monkeypatch):
    name, login = cli.new_user()
    monkeypatch.setenv("BANZ_URL", cli.url)
    monkeypatch.setenv("BANZ_TOKEN", login.token)
    assert cli.json("whoami")["name"] == name


def test_the_stored_token_goes_to_no_other_server(cli, nowhere, sent, monkeypatch):
    sent.clear()
    monkeypatch.setenv("BANZ_URL", nowhere)
    assert "BANZ_TOKEN" in cli.fails("memory list", exits=5)
    assert sent == []


def test_loopback_goes_past_a_proxy(cli, nowhere, monkeypatch):
    for name in ["HTTP_PROXY", "http_proxy", "ALL_PROXY"]:
        monkeypatch.setenv(name, nowhere)
    for name in ["NO_PROXY", "no_proxy"]:
        monkeypatch.delenv(name, raising=False)
    assert cli.json("whoami")["name"] == cli.name


def test_a_server_that_is_away_has_its_own_exit_code(cli, nowhere):
    cli.point_at(nowhere)
    assert nowhere in cli.fails("memory list", exits=6)
    cli.fails("ping", exits=6)
