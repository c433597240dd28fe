# One image for the migration, the web app and the workers. PyTorch's Linux wheels bring their own CUDA libraries.
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
RUN python -m venv /opt/measurand
COPY . .
RUN --mount=type=cache,target=/root/.cache/pip \
    /opt/measurand/bin/pip install --constraint constraints.txt ".[learning]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --create-home measurand \
    && install --directory --owner measurand --group measurand --mode 700 /data
COPY --from=build /opt/measurand /opt/measurand
ENV PATH=/opt/measurand/bin:$PATH MEASURAND_HOME=/data HF_HOME=/data/huggingface
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["measurand", "serve", "--host", "0.0.0.0", "--port", "8000"]
