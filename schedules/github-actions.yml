# Publishes on GitHub Pages. Copy this to .github/workflows/ in a repository that holds pipmill's source.
#
# The database holds the seed and a year of drafts, so it is kept encrypted, on a branch of its own.
# That branch has the last 14 nights, and is the backup. On a free plan the repository must be public,
# so anyone can fetch it, and only the key protects it. GitHub mails you when a run fails, and the
# heartbeat covers the runs that never start. Once, in a clone, with your own addresses; and keep the
# key safe:
#
#   remote=$(git remote get-url origin)
#   mkdir -m 700 ~/pipmill-key
#   openssl rand -hex 32 > ~/pipmill-key/key
#   gh secret set PIPMILL_KEY < ~/pipmill-key/key
#   gh secret set HEARTBEAT --body https://monitor.example/ping/abc
#   gh variable set SITE --body https://NAME.github.io/REPOSITORY
#   cd "$(mktemp -d)"
#   git init --quiet --initial-branch gh-pages
#   git commit --quiet --allow-empty --message 'Start the site'
#   git switch --quiet --orphan calendar
#   pipmill init
#   gpg --batch --passphrase-file ~/pipmill-key/key --symmetric --output pipmill-0.db.gpg pipmill.db
#   rm pipmill.db* pipmill.toml
#   git add pipmill-0.db.gpg
#   git commit --quiet --message 'Start the calendar'
#   git push "$remote" calendar gh-pages
#
# Then, in the repository's settings, have Pages deploy from the branch gh-pages.
name: Nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      catch_up:
        description: Go on although more than 14 days were missed
        type: boolean
      never_live:
        description: Go on although the site has no days, because the first run failed to publish
        type: boolean

concurrency:
  group: pipmill
  cancel-in-progress: false

permissions: {}

jobs:
  nightly:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      actions: write
      contents: write
      pages: write
    env:
      SITE: ${{ vars.SITE }}
      REMOTE: ${{ github.server_url }}/${{ github.repository }}.git
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # Built before any step has the key or the token.
      - run: cargo install --locked --path .

      - name: Fetch the newest calendar, and the site
        env:
          GH_TOKEN: ${{ github.token }}
          PIPMILL_KEY: ${{ secrets.PIPMILL_KEY }}
        run: |
          cd "$RUNNER_TEMP"
          gh auth setup-git
          git config --global user.name pipmill
          git config --global user.email pipmill@invalid
          git clone --quiet --depth 1 --branch calendar "$REMOTE" calendar
          git clone --quiet --depth 1 --branch gh-pages "$REMOTE" public
          newest=$(printf '%s\n' calendar/*.gpg | tail -n 1)
          umask 077
          gpg --batch --passphrase-fd 3 --output pipmill.db --decrypt "$newest" 3<<< "$PIPMILL_KEY"

      # On exit 1 a day was held back. Those before it must still go out, and the last step fails.
      - name: Run the night
        env:
          CATCH_UP: ${{ inputs.catch_up && 'yes' || '' }}
          NEVER_LIVE: ${{ inputs.never_live && 'yes' || '' }}
          HEARTBEAT: ${{ secrets.HEARTBEAT }}
        run: |
          cd "$RUNNER_TEMP"
          cat > pipmill.toml <<END
          [publish]
          site_url = "$SITE"
          [backups]
          keep = 0
          [alerts]
          heartbeat = "$HEARTBEAT"
          END
          [ -z "$NEVER_LIVE" ] || pipmill adopt --nothing --reason 'The site never went live'
          pipmill nightly ${CATCH_UP:+--catch-up} || [ $? = 1 ]

      # Before the site goes live, so that no released day is ever unrecorded. The branch has one
      # commit, since encrypted copies share nothing and a history of them would grow without end.
      - name: Save the calendar, and keep the last 14
        env:
          GH_TOKEN: ${{ github.token }}
          PIPMILL_KEY: ${{ secrets.PIPMILL_KEY }}
        run: |
          cd "$RUNNER_TEMP/calendar"
          name="pipmill-$(date -u +%Y%m%d%H%M%S).db.gpg"
          gpg --batch --yes --passphrase-fd 3 --output "$name" --symmetric ../pipmill.db 3<<< "$PIPMILL_KEY"
          printf '%s\n' ./*.gpg | head -n -14 | xargs -r rm
          git add --all
          git push --quiet --force-with-lease origin "$(git commit-tree -m "$name" "$(git write-tree)"):calendar"

      # Pages knows a deployment by its commit, so each night makes one, and asks for its build.
      - name: Publish the site
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd "$RUNNER_TEMP/public"
          touch .nojekyll
          git add --all
          git commit --quiet --allow-empty --message "The night of $(date -u +%F)"
          git push --quiet origin gh-pages
          gh api --silent --method POST "repos/$GITHUB_REPOSITORY/pages/builds"

      # GitHub stops the schedule of a public repository that it takes to be idle for 60 days.
      - name: Keep the schedule on
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          workflow=$(basename "${GITHUB_WORKFLOW_REF%@*}")
          gh api --silent --method PUT "repos/$GITHUB_REPOSITORY/actions/workflows/$workflow/enable"

      # A build takes a minute or two, and Pages may serve the old files for ten more.
      - name: Check the live site
        run: |
          cd "$RUNNER_TEMP"
          for _ in $(seq 30); do
            pipmill status > /dev/null && break
            sleep 30
          done
          pipmill status
