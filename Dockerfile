# Two targets: `earmark` runs the gateway and every worker; `evals` adds DeepEval to it.
FROM python:3.11-slim AS base
RUN useradd --uid 10001 --create-home earmark \
    && install --directory --owner=earmark --group=earmark --mode=700 /data /models
ENV PATH=/opt/earmark/bin:$PATH
ENV EARMARK_DATA_DIR=/data
ENV EARMARK_CACHE_DIR=/models
ENV EARMARK_HEARTBEAT_DIR=/tmp
# glibc would otherwise keep a heap for each of many threads.
ENV MALLOC_ARENA_MAX=2

FROM base AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.cache/pip \
    python -m venv /opt/earmark \
    && /opt/earmark/bin/pip install --constraint constraints.txt .

FROM build AS build-evals
RUN --mount=type=cache,target=/root/.cache/pip \
    /opt/earmark/bin/pip install --constraint constraints.txt '.[evals]'

FROM base AS evals
COPY --from=build-evals /opt/earmark /opt/earmark
USER 10001
WORKDIR /home/earmark
CMD ["earmark", "eval", "schedule"]

FROM base AS earmark
COPY --from=build /opt/earmark /opt/earmark
USER 10001
WORKDIR /home/earmark
EXPOSE 8000
CMD ["earmark", "gateway", "--host", "0.0.0.0", "--port", "8000"]
