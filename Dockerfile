# Python and JavaScript need no privilege at all. docs/install.md says what C, C++ and Java need.

FROM node:22-bookworm-slim AS node

FROM golang:1.26-bookworm AS build
COPY --from=node /usr/local/bin/ /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/ /usr/local/lib/node_modules/
ENV GOTOOLCHAIN=auto
WORKDIR /src
COPY .ci/setup .ci/
RUN .ci/setup tools
COPY . .
RUN --mount=type=cache,target=/root/.cache --mount=type=cache,target=/go/pkg/mod make build SETUP=tools

FROM debian:bookworm-slim
# Debian's packages for the native languages, such as "g++ default-jdk-headless python3 nodejs".
ARG TOOLCHAINS=""
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates $TOOLCHAINS && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --home-dir /var/lib/tryout tryout && install -d -o tryout -g tryout -m 700 /var/lib/tryout /var/cache/tryout
COPY --from=build /src/bin/tryout /usr/local/bin/
ENV TRYOUT_ADDR=:8080 TRYOUT_DATA=/var/lib/tryout XDG_CACHE_HOME=/var/cache
USER 10001
VOLUME /var/lib/tryout /var/cache/tryout
EXPOSE 8080
ENTRYPOINT ["tryout"]
CMD ["serve"]
