"""The metrics page: this process's counts, and the shared queues as they stand now."""

from prometheus_client import generate_latest

from app import metrics
from app.db.database import Database
from app.services.access import Caller

_QUEUES = """
SELECT * FROM (
    SELECT count(*), coalesce(extract(epoch FROM now() - min(t.created_at)), 0)
    FROM index_tasks t JOIN index_collections c ON c.name = t.collection WHERE state <> 'retired'
) tasks, (
    SELECT count(*) FILTER (WHERE status = 'queued'), count(*) FILTER (WHERE status = 'running'),
           coalesce(extract(epoch FROM now() - min(created_at)), 0)
    FROM jobs WHERE status IN ('queued', 'running')
) jobs
"""


async def metrics_page(db: Database, caller: Caller) -> bytes:
    caller.require_admin()
    ((pending, index_lag, queued, running, job_lag),) = await db.fetch(_QUEUES)
    metrics.index_pending.set(pending)
    metrics.index_lag_seconds.set(index_lag)
    metrics.jobs.labels("queued").set(queued)
    metrics.jobs.labels("running").set(running)
    metrics.job_lag_seconds.set(job_lag)
    return generate_latest()
