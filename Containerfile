# See docs/installing.md. BASE needs Python 3.11 or later, with venv.
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
# German's words are under the GPL, so they come only when asked for: ".[all] ./languages/wordhall-de"
ARG PACKAGES=.[all]
WORKDIR /source
COPY . .
RUN set -f && python3 -m venv /opt/wordhall && /opt/wordhall/bin/pip install --no-cache-dir -c constraints.txt ${PACKAGES}

FROM ${BASE}
RUN useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin wordhall \
    && install -d -o wordhall -g wordhall -m 700 /data
COPY --from=build /opt/wordhall /opt/wordhall
COPY --chown=10001:10001 deploy/wordhall.toml /data/wordhall.toml
ENV PATH=/opt/wordhall/bin:$PATH PYTHONUNBUFFERED=1 WORDHALL_DATABASE=wordhall.db
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python3", "-c", "from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:8080/healthz')"]
ENTRYPOINT ["wordhall"]
CMD ["run"]
