# The everyday entry points. CMake does the building; see CMakePresets.json.
.PHONY: all configure cuobjdump toolkit demo install package bench test tsan api-coverage \
        fuzz-engines lint format

all: configure
	@cmake --build build

configure:
	@scripts/install-packages build
	@test -f build/build.ninja -a -d build/include/cccl -a -d build/libexec || cmake --preset release
	@build/libexec/install-cuobjdump --if-needed || echo "Programs built by nvcc will not run without it."

cuobjdump: configure
	@build/libexec/install-cuobjdump

# All that is installed, without the tests and the developers' tools.
toolkit: configure
	@cmake --build build --target softwarp

demo: toolkit
	build/bin/softwarp run --verbose examples/demo.cu build/demo.png

install: toolkit
	@cmake --install build $(if $(PREFIX),--prefix "$(PREFIX)")

package: toolkit
	@test -d build/include/cccl || { echo "A package needs CCCL, which pip could not fetch."; false; }
	@scripts/install-packages package
	@rm -rf build/packages
	@cpack --config build/CPackConfig.cmake

bench: all
	@benchmarks/bench.py $(ARGS)

test: all
	@scripts/install-packages test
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
