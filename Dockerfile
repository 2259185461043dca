FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY rules rules
COPY migrations migrations
RUN python -m venv /opt/voidpost \
    && /opt/voidpost/bin/pip wheel --no-cache-dir --no-deps --wheel-dir dist . \
    && /opt/voidpost/bin/pip install --no-cache-dir --constraint constraints.txt dist/voidpost-*.whl

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home voidpost \
    && install --directory --owner voidpost --group voidpost --mode 700 /data
COPY --from=build /opt/voidpost /opt/voidpost
ENV PATH=/opt/voidpost/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    VOIDPOST_DATABASE=/data/voidpost.db
USER 10001
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["voidpost", "health"]
ENTRYPOINT ["voidpost"]
CMD ["run"]
