"""Django's settings. What a host may change comes from the environment: see docs/hosting.md."""

from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF

from mahjongsite import environment as env

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates, static files and fixtures inside the package; a checkout, beside it.
IS_CHECKOUT = not (PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = PACKAGE_DIR.parent if IS_CHECKOUT else PACKAGE_DIR
DATA_DIR = env.data_dir("MAHJONG_DATA_DIR")
SECOND_BACKUP_DIR = env.folder("MAHJONG_BACKUP_DIR")

DEBUG = env.flag("MAHJONG_DEBUG")
SECRET_KEY = env.secret_key("MAHJONG_SECRET_KEY", DATA_DIR / "secret-key")
SECRET_KEY_FILE = None if env.text("MAHJONG_SECRET_KEY") else DATA_DIR / "secret-key"
DATABASES = {"default": env.database("DATABASE_URL", DATA_DIR / "mahjongsite.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

django_stubs_ext.monkeypatch()  # Lets `ModelAdmin[Game]` and its like be written at run time.

INSTALLED_APPS = [
    "mahjongsite",
    "stats",
    "games",
    "games.events",
    "games.imports",
    "rules",
    "players",
    "adminsortable2",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "polymorphic",
    "rest_framework",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "games.polls.answer_quiet_polls",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "mahjongsite.frames.in_one_block",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "mahjongsite.repeats.middleware.answer_repeats",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "players.sessions.renew_sessions",
    "mahjongsite.languages.RegionalLocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "players.middleware.RefusalMiddleware",
    "mahjongsite.cpu_allowance.CpuAllowanceMiddleware",
    "mahjongsite.guards.capped_scoring",
]

ROOT_URLCONF = "mahjongsite.urls"
WSGI_APPLICATION = "mahjongsite.wsgi.application"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

FORM_RENDERER = "mahjongsite.forms.FormRenderer"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)  # WhiteNoise warns of a missing folder.
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "mahjongsite.static_files.StaticFiles"},
}

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("fr", "Français"),
    ("nl", "Nederlands"),
    ("zh-hans", "简体中文"),
    ("zh-hant", "繁體中文"),
    ("ja", "日本語"),
]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_DIR = PACKAGE_DIR / "locale"
LOCALE_PATHS = [LOCALE_DIR]
TIME_ZONE = env.time_zone("MAHJONG_TIME_ZONE")

# Accounts

AUTH_USER_MODEL = "players.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
SESSION_ENGINE = "players.sessions"
SESSION_COOKIE_AGE = 120 * 24 * 3600  # From the last use. It outlasts a summer break.
LOGIN_URL = "players:sign_in"
LOGIN_REDIRECT_URL = "players:account"
LOGOUT_REDIRECT_URL = "home"

# Where the site is. With no address set, it answers plain HTTP under whatever name the club's
# own network gives it.

_site = env.site_url("MAHJONG_SITE_URL")
_https = _site is not None and _site.scheme == "https"
SITE_URL = f"{_site.scheme}://{_site.netloc.lower()}" if _site else ""
ALLOWED_HOSTS = [_site.hostname, "localhost", "127.0.0.1"] if _site else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if _site else []
TRUSTED_PROXIES = env.count("MAHJONG_TRUSTED_PROXIES", default=1 if _https else 0)

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_REDIRECT_EXEMPT = [r"^health/$"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
# Over plain HTTP, browsers ignore this header and log an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
# Both would bind the rest of the host's domain, which is not this site's to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    },
}

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024  # Uploaded files have their own limit.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # The admin posts several for each rule of a ruleset.

# Mail

_mail = env.mail_server("MAHJONG_EMAIL_URL")
if _mail and not _site:
    # Else a forged Host header would choose where a password reset link points.
    raise env.BadSetting("MAHJONG_SITE_URL", "must be set when MAHJONG_EMAIL_URL is")
MAIL_ENABLED = bool(_mail)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("MAHJONG_EMAIL_FROM", f"mahjong@{_site.hostname}" if _site else "")
globals().update(_mail)

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "players.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PAGINATION_CLASS": "players.api.paging.Pagination",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PARSER_CLASSES": ["mahjongsite.api.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "mahjongsite.api.handle_exception",
    "NUM_PROXIES": TRUSTED_PROXIES,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Mahjongsite",
    "DESCRIPTION": "Score mahjong hands, keep games, and read a club's history.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",  # The dialect in which pydantic describes the engine's requests.
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
}

# Logs go to standard error. Django's default would drop a failed request's traceback.

_log_level = env.choice("MAHJONG_LOG_LEVEL", ("debug", "info", "warning", "error"), "warning")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"route": {"()": "mahjongsite.logs.RouteInsteadOfPath"}},
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": _log_level.upper()},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        # Their warnings quote the path of each refused request, and a path may hold a token.
        "django.request": {"level": "ERROR", "filters": ["route"]},
        "django.security.csrf": {"level": "ERROR"},
    },
}
