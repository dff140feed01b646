import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.text.secrets import PLACEHOLDER, scrub

# Built from pieces, so that secret scanners do not take this file for a leak.
BODY = "a1B2c3D4e5F6g7H8i9J0k1L2"
PEM = "-----BEGIN RSA {0}-----\n{1}\n{1}\nAb==\n-----END RSA {0}-----".format(
    "PRIVATE KEY", "MIIEow" * 10
)


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("use {} for the bot", "sk-" + BODY),
        ("令牌{}别外传", "ghp_" + BODY),
        ("id {}.", "AKIA" + "IOSFODNN7EXAMPLE"),
        ("got {} back", "eyJhbGciOiJIUzI1NiJ9" + ".eyJzdWIiOiIxIn0.c2lnbmF0dXJl"),
        ("here:\n{}\nWe deploy on Fridays.", PEM),
        ("postgres://app:{}@db.example.com:5432/shop", "p@ss:w0rd"),
        ("redis://:{}@cache", "letmein"),
        ("Authorization: Bearer {}", "abc123def456"),
        ("curl -u bob:{} https://example.com", "letmein"),
        ("mysql -u root -p{} shop", "letmein"),
        ("数据库密码是 {}，别告诉别人", "Xk9#mQ2!"),
        ("密码是{}。", "芝麻开门"),
        ("WiFi 密码改成了{}", "88886666"),
        ("账号 admin 密码 {}", "admin123"),
        ("My password is {}.", "sunshine"),
        ("The password for the staging box is {} if you need it", "hunter2"),
        ("my passphrase is {}.", "purple monkey dish washer"),
        ('{{"password": "{}", "user": "bob"}}', "two words"),
        ("DB_PASSWORD={}\nDB_PORT=5432", "letmein"),
        ("export SERVICE_API_KEY={}", "9f8e7d6c5b4a"),
        ("the password I picked for the router, it's {}", "Gr33nDoor"),
        ("开机密码是{}，帮我登一下", "我的小狗2020"),
        ("the creds for the NAS are admin / {}, have a look", "blue-otter-77"),
        ("后台账号是 root/{}", "Abc12345"),
        ("our API token is {}, keep it safe", "plum-otter-canoe"),
        ("the safe combination is {}", "12-34-56"),
        ("my PIN is {}", "4821"),
        ("{} 是我的邮箱密码", "Tq8#zz41"),
        ("记一下，{}是路由器的密码，别丢了", "88886666"),
        ("{} is my wifi password, set it up", "hunter2"),
        ("{} is the PIN for the side door", "4821"),
        ("the pin for my card is {}", "4821"),
        ("my pin: {}", "4821"),
        ("验证码是 {}", "582910"),
        ("pay with {} please", "4111 1111 1111 1111"),
        ("try {} instead", BODY + "mN3oP4qR5s"),
    ],
)
def test_only_the_secret_is_replaced(template, secret):
    scrubbed = scrub(template.format(secret))
    assert scrubbed == template.format(PLACEHOLDER)
    assert scrub(scrubbed) == scrubbed


@pytest.mark.parametrize(
    "text",
    [
        "密码每 90 天更换",
        "密码是 12 位以上",
        "密码是多少？",
        "密码是加密存储的",
        "Fixed in 3f786850e387550fdab836ed7e6dc881de23001b",
        "request 550e8400-e29b-41d4-a716-446655440000 failed",
        "The password is rotated every 90 days.",
        "The password is required.",
        "the login page is src/login2fa.tsx",
        "password reset fails and the code is ERR_4012",
        "密码重置的问题修好了，提交是 9fceb02d",
        "We moved password hashing to argon2id",
        "Passwords are kept in 1Password; the password is in the vault",
        "max_tokens=4096 and the token limit is 128000",
        "The primary key is order_id2",
        "password = os.environ['DB_PASSWORD']",
        "password: ${DB_PASSWORD}",
        "We always pin numpy2 in CI",
        "pin it to node20-alpine",
        "Pin urllib3 to 1.26.18",
        "argon2id is our password hash",
        "issue-4412 is the password reset bug",
        "v2.3 是改密码的那个版本",
        "We pin 3.11.7 and use sk-learn",
        "https://example.com:8443/a/b?mail=bob@example.com",
        "TestHandlesHttp2ConnectionResetWithoutRetry404",
        "src/main/java/com/Example2/OrderService/Handler",
        "order 4111 1111 1111 1112",
    ],
)
def test_talk_about_secrets_is_untouched(text):
    assert scrub(text) == text


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text(alphabet="会议室在三楼 abcdefg,.\n0123"))
def test_text_without_labels_or_tokens_is_untouched(text):
    assert scrub(text) == text
