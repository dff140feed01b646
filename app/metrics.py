"""What this process counts, for Prometheus. No label ever holds a user or their text."""

from prometheus_client import Counter, Gauge, Histogram
from prometheus_client.context_managers import Timer

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)

requests = Counter("banz_requests", "Answered requests.", ["operation", "status"])
request_seconds = Histogram(
    "banz_request_seconds", "Time to answer a request.", ["operation"], buckets=_SECONDS
)
recall_stage_seconds = Histogram(
    "banz_recall_stage_seconds", "Time in a stage of recall or search.", ["stage"], buckets=_SECONDS
)
recall_timeouts = Counter("banz_recall_timeouts", "Recalls that passed their deadline.")
recall_degraded = Counter(
    "banz_recall_degraded", "Recalls that went without a model or a whole index.", ["note"]
)
model_errors = Counter("banz_model_errors", "Failed model calls.", ["work", "error"])

index_pending = Gauge("banz_index_pending", "Changes that the index does not hold yet.")
index_lag_seconds = Gauge("banz_index_lag_seconds", "Age of the oldest such change.")
jobs = Gauge("banz_jobs", "Unfinished jobs of every kind.", ["status"])
job_lag_seconds = Gauge("banz_job_lag_seconds", "Age of the oldest unfinished job.")


def stage(name: str) -> Timer:
    return recall_stage_seconds.labels(name).time()


def count_model_error(work: str, error: BaseException) -> None:
    model_errors.labels(work, type(error).__name__).inc()
