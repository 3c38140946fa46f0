# Copy this to .github/workflows/ in a repository that holds pipmill's source, and set its Pages
# source to GitHub Actions.
#
# The database holds the seed and a year of drafts. Caches expire, and others can download a public
# repository's artifacts, so it is kept encrypted as the asset of a release instead. Once:
#
#   openssl rand -hex 32 > key && gh secret set PIPMILL_KEY < key    # and keep the key safe
#   pipmill init
#   gpg --batch --passphrase-file key --symmetric --output pipmill-0.db.gpg pipmill.db
#   gh release create calendar --prerelease --notes 'The encrypted calendar' pipmill-0.db.gpg
#
# GitHub stops the schedule of a public repository that has been idle for 60 days, so watch the site
# from elsewhere too.
name: Nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

concurrency:
  group: pipmill
  cancel-in-progress: false

permissions: {}

jobs:
  nightly:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: pages
        uses: actions/configure-pages@v5
      # Built before any step has the key or the token.
      - run: cargo install --locked --path .

      - name: Fetch the newest calendar
        env:
          GH_TOKEN: ${{ github.token }}
          PIPMILL_KEY: ${{ secrets.PIPMILL_KEY }}
        run: |
          umask 077
          gh release view calendar --json assets --jq '.assets[].name' | sort -V > calendars
          gh release download calendar --pattern "$(tail -n 1 calendars)" --output old.gpg
          gpg --batch --passphrase-fd 3 --output pipmill.db --decrypt old.gpg 3<<< "$PIPMILL_KEY"

      - run: pipmill nightly --no-init --deployed "$SITE"
        env:
          SITE: ${{ steps.pages.outputs.base_url }}

      # Saved under a new name, and before the site goes live, so no released day is ever unrecorded.
      - name: Save the calendar, and keep the last 14
        env:
          GH_TOKEN: ${{ github.token }}
          PIPMILL_KEY: ${{ secrets.PIPMILL_KEY }}
        run: |
          name="pipmill-$(date -u +%Y%m%d%H%M%S).db.gpg"
          gpg --batch --passphrase-fd 3 --output "$name" --symmetric pipmill.db 3<<< "$PIPMILL_KEY"
          gh release upload calendar "$name"
          head -n -13 calendars | xargs -r -n 1 gh release delete-asset calendar --yes

      - uses: actions/upload-pages-artifact@v3
        with:
          path: public
      - id: deploy
        uses: actions/deploy-pages@v4
