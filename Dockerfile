FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/mahjongsite && /opt/mahjongsite/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/mahjongsite /opt/mahjongsite
RUN useradd --system mahjong && install --directory --owner=mahjong --mode=700 /data
USER mahjong
ENV PATH=/opt/mahjongsite/bin:$PATH MAHJONG_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m --timeout=10s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health/')"]
CMD ["mahjongsite", "serve", "--host", "0.0.0.0"]
