# A tag such as v0.3.0 publishes the editor and the binaries. All but the uploads is `cargo xtask`.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: read

jobs:
  binary:
    strategy:
      matrix:
        # The oldest Linux, so that the binary asks for an old C library.
        os: [ubuntu-22.04, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo xtask release --tag "$GITHUB_REF_NAME"
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.os }}
          path: dist/release/
          if-no-files-found: error

  editor:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: cargo xtask editor
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/editor

  publish:
    needs: [binary, editor]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: binary-*
          merge-multiple: true
          path: dist/release
      - id: pages
        uses: actions/deploy-pages@v4
      - run: gh release create "$GITHUB_REF_NAME" dist/release/* --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
