"""The server's settings, read from BANZ_* variables."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.locations import default_cache_dir, default_data_dir
from app.tuning import Tuning
from app.vocabulary import Effort

Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
HttpUrl = Annotated[str, Field(pattern=r"^https?://")]


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="BANZ_", env_ignore_empty=True, hide_input_in_errors=True
    )

    data_dir: Folder = Field(default_factory=default_data_dir)
    cache_dir: Folder = Field(default_factory=default_cache_dir)
    host: str = "127.0.0.1"
    port: int = Field(8765, ge=0, le=65535)
    admin_token: SecretStr | None = None
    organization_creators: Literal["anyone", "admins"] = "anyone"
    run_workers: bool = True
    requests_per_minute: int = Field(60_000, ge=1)
    max_requests: int = Field(256, ge=1)
    worker_metrics_port: int | None = Field(None, ge=1, le=65535)
    log_format: Literal["text", "json"] | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    database_url: SecretStr | None = None
    database_pool_size: int = Field(10, ge=1)
    database_timeout_seconds: float = Field(300, gt=0)
    postgres_bin: Folder | None = None
    conda_channel: str = "conda-forge"

    qdrant_url: HttpUrl | None = None
    qdrant_api_key: SecretStr | None = None
    qdrant_shards: int = Field(1, ge=1)
    qdrant_replication: int = Field(1, ge=1)
    index_check_seconds: float = Field(300, gt=0)

    embedding_model: str | None = None
    embedding_url: HttpUrl | None = None
    embedding_api_key: SecretStr | None = None
    embedding_batch_size: int = Field(10, ge=1)
    recall_effort: Effort = Effort.FAST
    rerank_model: str | None = None
    ranking: Tuning = Tuning()

    llm_url: HttpUrl | None = None
    llm_model: str | None = None
    llm_api_key: SecretStr | None = None
    llm_extra_body: dict[str, Any] = {}
    llm_timeout_seconds: float = Field(120, gt=0)
    turn_retention_days: int | None = Field(None, ge=1)

    @property
    def embeds(self) -> bool:
        return (self.embedding_model or "").lower() != "none"

    @model_validator(mode="after")
    def _endpoints_name_a_model(self) -> Self:
        if self.embedding_url and not self.embedding_model:
            raise ValueError("BANZ_EMBEDDING_URL needs BANZ_EMBEDDING_MODEL, the model to ask for")
        if self.llm_url and not self.llm_model:
            raise ValueError("BANZ_LLM_URL needs BANZ_LLM_MODEL, the model to ask for")
        return self


def reveal(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
