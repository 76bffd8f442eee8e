# The models that `--llm NAME` can ask. Without --llm, none is ever called.
# Warroom knows the prices and features of Anthropic's current models, with the date of its list:
# `warroom doctor --llm NAME` shows them. For any other model, give your own.
format: 1
models:
  claude:
    model: claude-haiku-5-5
    endpoint_env: ANTHROPIC_BASE_URL          # Where it is set, it replaces `endpoint`.
    key_env: ANTHROPIC_API_KEY
    per_game: {calls: 100, tokens: 300000}
    concurrency: 4
    timeout_s: 20
    # roles:
    #   strategic: claude-sonnet-5-6          # Another model, at its own price.
    #   economic: {thinking: true}

  # Any server that speaks the Anthropic Messages API:
  # local:
  #   model: my-model
  #   endpoint: http://127.0.0.1:8080
  #   prices: {input: 0, output: 0}           # Dollars a million tokens, for --budget-usd.

  # OpenAI, or any server that speaks its Chat Completions API. They need the `openai` extra.
  # gpt:
  #   api: openai
  #   model: gpt-5-mini
  #   key_env: OPENAI_API_KEY
  #   features: [structured_output, effort]   # `effort` asks a reasoning model to think little.
  # ollama:
  #   api: openai
  #   model: llama3.2
  #   endpoint: http://127.0.0.1:11434/v1     # Likewise llama.cpp, vLLM and OpenRouter.
  #   prices: {input: 0, output: 0}
