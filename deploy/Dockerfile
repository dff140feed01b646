# From the repository's root: docker build -f deploy/Dockerfile -t banz-memory .
FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY app app
RUN python -m venv /opt/banz \
 && /opt/banz/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --home-dir /var/lib/banz --no-create-home banz \
 && install --directory --owner banz --group banz --mode 700 /var/lib/banz /var/cache/banz
COPY --from=build /opt/banz /opt/banz
ENV PATH=/opt/banz/bin:$PATH \
    BANZ_HOST=0.0.0.0 \
    BANZ_LOG_FORMAT=json \
    BANZ_DATA_DIR=/var/lib/banz/data \
    BANZ_CONFIG_DIR=/var/lib/banz/config \
    BANZ_CACHE_DIR=/var/cache/banz \
    HF_HOME=/var/cache/banz/huggingface
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /var/lib/banz
VOLUME ["/var/lib/banz", "/var/cache/banz"]
EXPOSE 8765
HEALTHCHECK --interval=15s --timeout=10s --start-period=5m \
  CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8765/readyz', trust_env=False).raise_for_status()"]
ENTRYPOINT ["banz"]
CMD ["serve"]
