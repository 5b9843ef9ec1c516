# From the repository's root: docker build -f deploy/Dockerfile -t chess-arbiter:0.3.0 .

# glibc 2.34 or later, whose static builds resolve host names with no shared library.
FROM docker.io/library/rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
# Naming the target keeps crt-static away from the proc macros, which cannot link with it.
RUN target="$(rustc --print host-tuple)" \
 && RUSTFLAGS="-C target-feature=+crt-static" cargo build --release --locked --target "$target" \
 && cp "target/$target/release/chess-arbiter" /chess-arbiter

FROM scratch
LABEL org.opencontainers.image.title="chess-arbiter" \
      org.opencontainers.image.licenses="GPL-3.0-or-later"
COPY --from=build /chess-arbiter /src/LICENSE /
USER 65532:65532
# The second port stays plain HTTP, so the health check also works under TLS.
ENV ARBITER_LISTEN=0.0.0.0:50051 ARBITER_OPS_LISTEN=0.0.0.0:9090
EXPOSE 50051 9090
HEALTHCHECK --interval=5s --timeout=3s CMD ["/chess-arbiter", "healthcheck"]
ENTRYPOINT ["/chess-arbiter"]
