# Build from the project's root: docker build --file docker/Dockerfile --tag legwork .

FROM rust:1.95-bookworm AS build
WORKDIR /legwork
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/legwork/target \
    cargo install --locked --path . --root /usr/local

FROM debian:bookworm-slim
# Debian withdraws a Chromium once a security update replaces it, so a pinned version would stop building.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates chromium-headless-shell curl fonts-liberation fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home legwork \
    && install -d -o legwork -g legwork -m 700 \
        /var/lib/legwork /var/lib/legwork/files /var/cache/legwork /var/cache/legwork/models
COPY --from=build /usr/local/bin/legwork /usr/local/bin/legwork

# Chromium's sandbox is on for every user but root.
USER 10001
WORKDIR /home/legwork
ENV LEGWORK_DATA_DIR=/var/lib/legwork \
    XDG_CACHE_HOME=/var/cache \
    LEGWORK_LISTEN=0.0.0.0:8470 \
    LEGWORK_METRICS_LISTEN=0.0.0.0:8470
EXPOSE 8470
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8470/readyz"]
ENTRYPOINT ["legwork"]
CMD ["serve"]
