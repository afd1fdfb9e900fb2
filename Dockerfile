FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 ROOKERY_DATA=/data
WORKDIR /src

COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt

COPY . ./
RUN pip install --no-cache-dir --no-deps .

RUN useradd --uid 10001 rookery && install -d -o rookery -m 700 /data
USER rookery
WORKDIR /data

VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["rookery", "serve", "--host", "0.0.0.0"]
