FROM python:3.11-slim-bookworm

# The base image's release fixes these versions, and pins would only shut out its security updates.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk fonts-noto-core tesseract-ocr tesseract-ocr-eng \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home plagcheck \
    && install --directory --owner plagcheck --group plagcheck --mode 700 /data

WORKDIR /usr/src/plagcheck
COPY requirements.txt ./
RUN pip install --no-cache-dir --no-deps --requirement requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY plagcheck plagcheck
COPY webapp webapp
COPY templates templates
RUN pip install --no-cache-dir --no-deps .

ENV PLAGCHECK_DATA_DIR=/data \
    PLAGCHECK_HOST=0.0.0.0 \
    HF_HOME=/home/plagcheck/models \
    PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /home/plagcheck
RUN mkdir models
VOLUME /data
EXPOSE 8000

HEALTHCHECK --interval=15s --timeout=20s --start-period=2m \
    CMD ["python", "-c", "import http.client, os; site = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('PORT') or 8000)); site.request('GET', '/healthz'); raise SystemExit(site.getresponse().status != 200)"]
CMD ["plagcheck-web", "serve"]
