# The everyday entry points. CMake does the building; see CMakePresets.json.
.PHONY: all configure cuobjdump demo bench test tsan api-coverage fuzz-engines lint format

all: configure
	@cmake --build build

configure:
	@scripts/install-packages build
	@test -f build/build.ninja -a -d build/include/cccl || cmake --preset release
	@scripts/install-cuobjdump --if-needed || echo "Programs built by nvcc will not run without it."

cuobjdump:
	@scripts/install-cuobjdump

demo: configure
	@cmake --build build --target softwarp
	build/bin/softwarp run --verbose examples/demo.cu build/demo.png

bench: all
	@benchmarks/bench.py $(ARGS)

test: all
	@scripts/install-packages test
	@scripts/install-packages pip
	@scripts/install-packages browser || echo "Without Chromium, the profiler's page is not tested."
	@ctest --test-dir build --parallel $$(nproc) --output-on-failure --no-tests=error

tsan: configure
	@scripts/install-packages tsan
	@cmake --build build --target tsan

api-coverage: all
	scripts/api_coverage.py build > docs/api-coverage.md

fuzz-engines: all
	PATH="$(CURDIR)/build/bin:$$PATH" tests/random/compare_engines.py --count 2000

lint: configure
	@scripts/lint

format:
	@scripts/lint --fix
