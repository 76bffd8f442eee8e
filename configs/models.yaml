# The models that `--llm NAME` can ask. Without --llm, none is ever called.
format: 1
models:
  claude:
    model: claude-haiku-5-5
    # roles: {strategic: claude-sonnet-5-6}   # Another model for some roles.
    endpoint_env: ANTHROPIC_BASE_URL          # Where it is set, it replaces `endpoint`.
    key_env: ANTHROPIC_API_KEY
    features: [structured_output, effort, prompt_caching]
    # prices: {input: 1.0, output: 5.0}       # Your own dollars a million tokens, to see costs.
    per_game: {calls: 100, tokens: 300000}
    concurrency: 4
    timeout_s: 20

  # Any server that speaks the Anthropic Messages API:
  # local:
  #   model: my-model
  #   endpoint: http://127.0.0.1:8080
