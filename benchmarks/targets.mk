.PHONY: bench bench-arm bench-docs bench-pi bench-presses

bench: $(VENV)/.bench ## measure speed and memory beside the usual way, and write build/bench.json
	$(BIN)/python -m benchmarks $(ARGS)

bench-docs: $(VENV)/.bench ## the same, and rewrite the table in docs/developers/performance.md
	$(BIN)/python -m benchmarks --docs

bench-presses: $(VENV)/.test ## count the presses for names and bets
	$(BIN)/python -m benchmarks.presses

bench-pi: $(VENV)/.pi $(VENV)/.bench ## the same on a real Pi, with its own pins and display
	$(BIN)/python -m benchmarks --real $(ARGS)

bench-arm: image $(VENV)/.test ## count arm64 instructions in QEMU; ARGS=--docs rewrites their table
	$(AS_ROOT) $(BIN)/python -m benchmarks.arm $(ARGS)
