# The full image has the C compiler that the scanners are built with; the result needs none.
FROM python:3.13 AS build
WORKDIR /src
RUN python -m venv /opt/tdfkit
COPY pyproject.toml setup.py README.md LICENSE ./
COPY converters converters
COPY service service
# Compiling is optional to pip, so check that it happened.
RUN /opt/tdfkit/bin/pip install --no-cache-dir . \
 && /opt/tdfkit/bin/python -c "import tdfkit.syntax.scanner as s; assert s.__file__.endswith('.so')"

FROM python:3.13-slim
# A merge hands Lua and other plain text to `git merge-file`.
RUN apt-get update && apt-get install -y --no-install-recommends git && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/tdfkit /opt/tdfkit
ENV PATH=/opt/tdfkit/bin:$PATH
RUN useradd --uid 10001 --no-create-home tdfkit
USER 10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
  CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
ENTRYPOINT ["tdfkit"]
CMD ["serve", "--host", "0.0.0.0"]
