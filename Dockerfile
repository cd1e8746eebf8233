FROM golang:1.26 AS build
# The image on this machine may be older than the patched toolchain that go.mod names.
ENV GOTOOLCHAIN=auto
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN go run ./cmd/internal/dist --version "$VERSION" --unpacked /out/app && mkdir /out/data

FROM scratch
# For a Redis behind TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/app /app
COPY --from=build --chown=65532:65532 /out/data /data
ENV PATH=/app TMPDIR=/data
USER 65532:65532
# Without GRIDROOM_REDIS, rooms are kept below this folder: mount a volume on it.
WORKDIR /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["gridroom", "health"]
ENTRYPOINT ["gridroom"]
CMD ["serve"]
