.PHONY: image image-test installer-test image-pins

# These need root, and use it only inside namespaces of their own.
IMAGE_CACHE ?= /var/cache/hilo-image
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo) env IMAGE_CACHE=$(IMAGE_CACHE) RELEASED_IMAGE=$(RELEASED_IMAGE) BACKUP_GAMES=$(BACKUP_GAMES) PYTHONDONTWRITEBYTECODE=1
IMAGE_CHECKS := $(BIN)/pytest -v -p no:cacheprovider -n auto --dist loadfile --no-loadscope-reorder $(ARGS)
# The files run side by side, so the longest come first.
IMAGE_CHECK_FILES := $(patsubst %,firmware/pi_image/checks/check_%.py,upgrade boot boards network memory backup new_card files)

image: $(VENV)/.test ## build the Pi image into dist/ (needs root)
	@mkdir -p dist
	$(AS_ROOT) PYTHON=$(abspath $(BIN)/python) firmware/pi_image/arm64.sh firmware/pi_image/build.sh

image-test: image $(VENV)/.test ## boot the image in QEMU and play on it (needs root)
	$(AS_ROOT) $(IMAGE_CHECKS) $(IMAGE_CHECK_FILES)

installer-test: $(VENV)/.test ## run the installer in Debian roots (needs root)
	$(AS_ROOT) firmware/pi_image/arm64.sh $(IMAGE_CHECKS) firmware/pi_image/checks/check_installer.py

# evdev and spidev have no wheels, so they come from Debian.
image-pins: | $(BIN)/pip ## pin the image's Python libraries to their newest versions
	$(BIN)/pip install -q --disable-pip-version-check uv
	$(BIN)/uv pip compile -q pyproject.toml --extra pi --extra bluetooth --extra camera \
		--extra phones --extra mqtt --upgrade --no-emit-package evdev --no-emit-package spidev \
		--python-version 3.13 --python-platform aarch64-manylinux_2_39 \
		--generate-hashes --custom-compile-command 'make image-pins' -o firmware/pi_image/requirements.txt
