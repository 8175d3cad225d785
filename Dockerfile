FROM python:3.12.8-slim-bookworm AS build
RUN pip install --no-cache-dir 'uv==0.14.*'
# `cpu` spares 3 GB of CUDA libraries. For a GPU, build with --build-arg TORCH_BACKEND=cu130.
ARG TORCH_BACKEND=cpu
ENV UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_TORCH_BACKEND=${TORCH_BACKEND} VIRTUAL_ENV=/opt/junbeop
WORKDIR /src
COPY pyproject.toml ./
RUN uv venv /opt/junbeop && uv pip install --requirements pyproject.toml
COPY . .
RUN uv pip install --no-deps .

FROM python:3.12.8-slim-bookworm
RUN useradd --uid 10001 --create-home junbeop && install -d -o junbeop -g junbeop /var/lib/junbeop
COPY --from=build /opt/junbeop /opt/junbeop
ENV PATH=/opt/junbeop/bin:$PATH \
    JUNBEOP_HOME=/var/lib/junbeop \
    HF_HOME=/var/lib/junbeop/huggingface \
    PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/junbeop
VOLUME /var/lib/junbeop
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10m \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["junbeop"]
# Refuses to start unless JUNBEOP_API_KEYS is set.
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
