FROM python:3.12-slim

COPY requirements/run.txt /tmp/run.txt
RUN pip install --no-cache-dir -r /tmp/run.txt

COPY pyproject.toml README.md LICENSE /tmp/source/
COPY segmentation /tmp/source/segmentation
COPY server /tmp/source/server
COPY static /tmp/source/static
COPY templates /tmp/source/templates
COPY docs /tmp/source/docs
RUN pip install --no-cache-dir --no-deps /tmp/source && rm -r /tmp/source /tmp/run.txt
COPY LICENSE docs/credits.md /usr/share/doc/segscope/

ENV NUMBA_CACHE_DIR=/var/cache/segscope SEGSCOPE_HOST=0.0.0.0 SEGSCOPE_BROWSER=false
RUN install -d -o 10001 -g 10001 "$NUMBA_CACHE_DIR"
USER 10001:10001
RUN segscope compile
# Kernels are compiled for the builder's processor. Another kind needs somewhere to put its own.
VOLUME /var/cache/segscope

EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["segscope", "serve"]
