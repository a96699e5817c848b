# From the repository's root: docker build -f deploy/Dockerfile -t leapfrog .
# It is written for BuildKit, the default builder since Docker 23, which sets the
# platform arguments. Without them it builds for the machine that it runs on.
FROM --platform=${BUILDPLATFORM:-linux} golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.release=$VERSION" -o /out/leapfrog ./cmd/leapfrog \
    && mkdir /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/leapfrog /leapfrog
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
# No VOLUME: an unnamed one goes with its container, and would hide from the bot
# that the operator has mounted none.
ENV LEAPFROG_IMAGE_DATA_DIR=/data
ENTRYPOINT ["/leapfrog"]
CMD ["serve"]
