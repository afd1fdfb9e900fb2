FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 ROOKERY_DATA=/data
WORKDIR /app

COPY requirements.txt ./
RUN pip install --no-cache-dir -r requirements.txt

RUN useradd --uid 10001 rookery && install -d -o rookery -m 700 /data
COPY --chown=rookery . ./
USER rookery

VOLUME /data
EXPOSE 8000
CMD ["python", "manage.py", "serve", "--host", "0.0.0.0"]
