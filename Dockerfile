# An image with softwarp where builds expect CUDA's toolkit. docs/platforms.md says how to use it.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
RUN apt-get update && apt-get install -y --no-install-recommends make
COPY . /softwarp
RUN make -C /softwarp package

FROM ${BASE}
RUN --mount=from=build,source=/softwarp/build/packages,target=/packages \
    apt-get update && \
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      /packages/*.deb cmake gdb git make ninja-build && \
    rm -rf /var/lib/apt/lists/*
ENV PATH=/usr/local/cuda/bin:$PATH
WORKDIR /src
