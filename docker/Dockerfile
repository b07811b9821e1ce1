# The server and its page, with only the libraries that it loads. From the repository's root:
#   ./run image
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/packages.sh scripts/progress.sh scripts/
RUN bash -c 'source scripts/packages.sh && need_packages "${server_packages[@]}" "${web_packages[@]}" npm ca-certificates'
COPY . .
RUN ./run web && mkdir /image && cp -r build/web /image/web
# iconv loads its UTF-16 module from glibc's gconv folder at run time, so ldd does not list it.
RUN cmake --preset release -DCAROM_CLIENT=OFF \
    && cmake --build --preset release --target carom-server \
    && install -D -s build/bin/carom-server /image/carom-server \
    && ldd /image/carom-server | grep -o '/[^ ]*' | xargs -I{} install -D {} /image{} \
    && gconv="/usr/lib/$(gcc -print-multiarch)/gconv" \
    && install -D -m 644 -t "/image$gconv" "$gconv/gconv-modules" "$gconv/UTF-16.so" \
    && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/usr/lib/ssl/cert.pem \
    && install -D -m 644 LICENSE /image/LICENSE \
    && install -d -m 1777 /image/data

FROM scratch
COPY --from=build /image/ /
USER 65532:65532
ENV CAROM_DATA_DIR=/data CAROM_WEB_DIR=/web
VOLUME /data
EXPOSE 22766/udp 22766/tcp
HEALTHCHECK --interval=10s --timeout=8s --start-period=10s CMD ["/carom-server", "health"]
ENTRYPOINT ["/carom-server"]
