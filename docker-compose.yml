# The full stack: Junbeop, Qdrant and Ollama. SETUP.md explains it.
name: junbeop

x-llm: &llm ${JUNBEOP_LLM_MODEL:-qwen3:8b-q4_K_M}
x-embedder: &embedder ${JUNBEOP_EMBEDDER_MODEL:-}

x-junbeop: &junbeop
  image: junbeop:0.1.0
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes:
    - home:/var/lib/junbeop
  # .env supplies the rest: API keys, the DRF key, the audit URL, Langfuse, another reranker.
  env_file:
    - path: .env
      required: false
  environment:
    JUNBEOP_HOME: /var/lib/junbeop
    JUNBEOP_API_KEYS: ${JUNBEOP_API_KEYS:-}
    JUNBEOP_LLM_API: ollama
    JUNBEOP_LLM_URL: http://ollama:11434
    JUNBEOP_LLM_MODEL: *llm
    JUNBEOP_EMBEDDER_URL: http://ollama:11434
    JUNBEOP_EMBEDDER_MODEL: *embedder
    QDRANT_URL: http://qdrant:6333
  depends_on:
    qdrant:
      condition: service_healthy
    models:
      condition: service_completed_successfully

services:
  junbeop:
    <<: *junbeop
    build: .
    restart: unless-stopped
    ports:
      - "${JUNBEOP_PUBLISH:-127.0.0.1:8000}:8000"
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/readyz')
      interval: 30s
      timeout: 5s
      start_period: 10m

  # Runs once with each `up`. The server answers 503 until the first one has finished.
  ingest:
    <<: *junbeop
    pull_policy: never
    command: [ingest]
    restart: "no"
    healthcheck:
      disable: true

  qdrant:
    image: qdrant/qdrant:v1.21.0
    restart: unless-stopped
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes:
      - qdrant:/qdrant/storage
    healthcheck:
      # The image has no curl.
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/6333"]
      interval: 5s
      timeout: 3s
      retries: 24

  ollama:
    image: ollama/ollama:0.24.0
    restart: unless-stopped
    environment:
      OLLAMA_KEEP_ALIVE: "-1"
      OLLAMA_NUM_PARALLEL: "3" # one for each lane
    volumes:
      - ollama:/root/.ollama
    healthcheck:
      test: [CMD, ollama, list]
      interval: 5s
      timeout: 5s
      retries: 24

  # Pulls only what is missing, so that the stack also starts with no network.
  models:
    image: ollama/ollama:0.24.0
    restart: "no"
    environment:
      OLLAMA_HOST: ollama:11434
      LLM: *llm
      EMBEDDER: *embedder
    entrypoint: [sh, -ec]
    command:
      - for model in $$LLM $$EMBEDDER; do ollama show "$$model" >/dev/null || ollama pull "$$model"; done
    depends_on:
      ollama:
        condition: service_healthy

volumes:
  home:
  qdrant:
  ollama:
