# Pushing the tag v1.2.3 builds the image, boots it in QEMU, and drafts a release that holds it
# and the kit's downloads.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    container:
      image: debian:bookworm
      options: --privileged # for the build's namespaces
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -Fx "__version__ = \"${GITHUB_REF_NAME#v}\"" hilo_device/__init__.py
      - name: Install the tools
        run: |
          apt-get update
          xargs apt-get install -y --no-install-recommends ca-certificates make python3-venv \
            <firmware/pi_image/host-packages.txt
      - name: Fetch the Zero 2 W's radio firmware, which Debian lacks
        run: |
          apt-get install -y --no-install-recommends curl
          firmware/pi_image/fetch-firmware.sh
      - run: make image
      - name: Write the manifest for Raspberry Pi Imager
        if: github.ref_type == 'tag'
        run: |
          python3 firmware/pi_image/imager_manifest.py dist/hilo-table-*.img.zip \
            "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - run: make image-test
      - run: make installer-test
      - uses: actions/upload-artifact@v4
        with:
          name: image
          path: dist/
          compression-level: 0

  kit:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container:
      image: debian:trixie # for KiCad 9
    steps:
      - uses: actions/checkout@v4
      - name: Install the tools
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates graphviz make python3-venv \
            kicad kicad-footprints kicad-symbols
      - run: make pcb pcb-test
      - run: make downloads
      - uses: actions/upload-artifact@v4
        with:
          name: kit
          path: dist/
          compression-level: 0

  publish:
    if: github.ref_type == 'tag'
    needs: [image, kit]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" hilo-table-* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
