name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Check that the tag is the manifest's version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./plugin.json').version")"
      - run: npm test
      - run: npm run package
      - run: gh release create "$GITHUB_REF_NAME" package.zip --latest --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
